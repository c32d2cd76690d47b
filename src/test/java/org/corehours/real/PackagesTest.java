package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.corehours.platform.Disk;
import org.corehours.platform.Shell;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What "make dist packages" wrote with a Java runtime inside. "make test-real" runs both first. */
@Tag("real")
class PackagesTest {
    private static final Path BUNDLE = Path.of(System.getProperty("corehours.installed", "/none/bin/corehours"))
            .getParent()
            .getParent();
    private static final List<String> NO_JAVA = List.of("env", "-i", "PATH=/nowhere", "JAVA_HOME=/stale");
    private static final List<String> NOBODY = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
    private static final String INSTALLED = "/usr/lib/corehours";
    private Site site;

    static String version() {
        return Programs.run(Programs.corehoursCommand(), "--version")
                .ok()
                .out()
                .strip()
                .replace("corehours ", "");
    }

    private static Path built(String suffix) {
        return Disk.list(Path.of("target")).stream()
                .filter(file ->
                        file.toString().endsWith(suffix) && file.toString().contains(version()))
                .findFirst()
                .orElseThrow()
                .toAbsolutePath();
    }

    @BeforeEach
    void createSite(@TempDir Path folder) {
        // 10:00 UTC is already the next day there.
        site = new Site(folder.resolve("sité"))
                .jobs(Job.of("ada", "2026-10-31").hours(2).cpus(1234))
                .write("people.csv", "netid,name\nada,Zoë Dvořák\n")
                .settings("site: {timezone: Pacific/Kiritimati}\npeople: {file: people.csv}");
        Programs.run("chmod", "-R", "a+rwX", folder).ok();
    }

    private List<String> report() {
        return site.reportArguments("users", "--start=2026-11-01", "--end=2026-11-03");
    }

    private void assertRuns(Object command, Object... variables) {
        Outcome outcome =
                Programs.run(NOBODY, NO_JAVA, variables, command, report()).ok();
        assertThat(outcome.out()).contains("Cluster use by Zoë Dvořák", "2,468 CPU-hours");
        assertThat(outcome.err().lines()).singleElement().asString().startsWith("Read 1 record");
    }

    @Test
    void theTarballRunsWithNoJavaFromAFolderThatItCannotWriteTo() {
        assertThat(Programs.run(NOBODY, "test", "-w", BUNDLE.resolve("lib/corehours"))
                        .exit())
                .isOne();
        assertRuns(BUNDLE.resolve("bin/corehours"));
        assertRuns(BUNDLE.resolve("bin/corehours"), "LANG=C.UTF-8", "LC_TIME=xx_XX.UTF-8");
        assertRuns(
                BUNDLE.resolve("bin/corehours"),
                "LC_ALL=tr_TR.UTF-8",
                "JAVA_OPTS=-Duser.language=tr -Duser.country=TR -XX:+UseParallelGC");
        assertThat(Programs.run(NOBODY, NO_JAVA, BUNDLE.resolve("bin/corehours"), "demo", site.file("demo"))
                        .ok()
                        .out())
                .contains("WORTH A LOOK");
    }

    @Test
    void theRecordedClassesServeWhereverItIsUnpacked() {
        // An older Java finds its archive only in the folder in which it was made.
        assumeTrue(Files.exists(BUNDLE.resolve("lib/corehours/corehours.aot")));
        assertThat(Programs.run(NO_JAVA, "JAVA_OPTS=-Xlog:class+load", BUNDLE.resolve("bin/corehours"), "--version")
                        .ok()
                        .out())
                .contains("org.corehours.app.Main source: shared objects file");
    }

    @Test
    void aTerminalGetsItsProgressBarAndNoWarningFromJava() {
        String command = Cli.words(BUNDLE.resolve("bin/corehours"), report()).stream()
                .map(Shell::quote)
                .collect(Collectors.joining(" "));
        assertThat(Programs.run(Map.of("TERM", "xterm"), "script", "-qec", "stty cols 100; " + command, "/dev/null")
                        .ok()
                        .out())
                .contains("Reading jobs", "] 1/", "2,468 CPU-hours")
                .doesNotContain("WARNING", "Fetching steps");
    }

    @Test
    void theModuleFileFindsItsInstallationThroughALink() throws IOException {
        Files.createDirectories(site.file("modules/corehours"));
        Files.createSymbolicLink(site.file("modules/corehours/new"), BUNDLE.resolve("share/modulefiles/corehours"));
        assertThat(Programs.run(
                                "bash",
                                "-c",
                                ". /usr/share/modules/init/bash; module use \"$0\"; module load corehours; command -v corehours",
                                site.file("modules"))
                        .ok()
                        .out()
                        .strip())
                .isEqualTo(BUNDLE.resolve("bin/corehours").toString());
    }

    @Test
    void theDebInstallsRunsAndGoesWithoutATrace() {
        assertThat(Path.of(INSTALLED))
                .as("an installation of this machine's own, which the test would remove")
                .doesNotExist();
        Programs.run("dpkg", "--install", built(".deb")).ok();
        try {
            assertRuns("/usr/bin/corehours");
            assertThat(Programs.run("dpkg", "--listfiles", "corehours").out())
                    .contains("/usr/share/man/man1/corehours.1.gz", "/usr/share/bash-completion/completions/corehours");
            assertThat(Path.of("/usr/share/doc/corehours/copyright")).content().contains("third-party-licences.txt");
            assertThat(Programs.run("dpkg-query", "--control-show", "corehours", "md5sums")
                            .out())
                    .contains("  usr/lib/corehours/corehours.jar\n");
            assertThat(Programs.run("dpkg", "--verify", "corehours").ok().out()).doesNotContain("??5");
        } finally {
            Programs.run("dpkg", "--remove", "corehours").ok();
        }
        assertThat(Path.of(INSTALLED)).doesNotExist();
    }

    @Test
    void everyLibraryIsNamedAboveALicence() {
        List<String> libraries = Disk.list(BUNDLE.resolve("lib/corehours")).stream()
                .map(file -> file.getFileName() + "\n")
                .filter(name -> name.endsWith(".jar\n") && !name.startsWith("corehours"))
                .toList();
        assertThat(libraries).isNotEmpty();
        assertThat(BUNDLE.resolve("share/doc/corehours/third-party-licences.txt"))
                .content()
                .contains(libraries)
                .contains("Mozilla Public License Version 2.0", "Michael Bayne");
    }

    @Test
    void theRpmUnpacksAndRuns() {
        Programs.run(
                        "bash",
                        "-c",
                        "rpm2cpio \"$0\" | cpio -idm --quiet -D \"$1\"; chmod -R a+rX \"$1\"",
                        built(".rpm"),
                        site.file("root"))
                .ok();
        assertRuns(site.file("root/usr/bin/corehours"));
        assertThat(site.file("root/usr/share/man/man1/corehours.1.gz")).isNotEmptyFile();
        assertThat(site.file("root/usr/share/bash-completion/completions/corehours"))
                .isNotEmptyFile();
    }
}
