package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tarball without Java, as someone without root meets it. */
@Tag("real")
class TarballTest {
    @TempDir
    static Path folder;

    static Path link;

    @BeforeAll
    static void unpackReadOnlyAndLink() throws IOException {
        Path tarball = Path.of("target/corehours-" + PackagesTest.version() + ".tar.gz");
        Path tree = Files.createDirectory(folder.resolve("opt dir"));
        Programs.run("tar", "-xzf", tarball, "--strip-components=1", "-C", tree).ok();
        link = Files.createSymbolicLink(folder.resolve("corehours"), Path.of("opt dir/bin/corehours"));
        new Site(folder.resolve("sité"))
                .jobs(Job.of("ada", "2026-11-02"))
                .write("people.csv", "netid,name\nada,Zoë Dvořák\n")
                .settings("people: {file: people.csv}");
        Programs.run("chmod", "-R", "a+rX,a-w", folder).ok();
    }

    private static Outcome asNobody(Object... command) {
        return Programs.run(
                "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "env", "-i", "-C", "/", command);
    }

    /** This Java, and the others on the machine that are new enough. */
    static Stream<Path> javas() {
        return Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"))),
                        Disk.list(Path.of("/usr/lib/jvm")).stream()
                                .filter(home -> !Files.isSymbolicLink(home)
                                        && Files.exists(home.resolve("bin/java"))
                                        && home.toString().matches(".*-(1[7-9]|[2-9]\\d)-.*")))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("javas")
    void runsThroughALinkInAnEmptyEnvironment(Path javaHome) {
        Outcome outcome = asNobody(
                        "JAVA_HOME=" + javaHome,
                        link,
                        new Site(folder.resolve("sité"))
                                .reportArguments("users", "--start=2026-11-01", "--end=2026-11-03"))
                .ok();
        assertThat(outcome.out()).contains("Cluster use by Zoë Dvořák");
        assertThat(outcome.err().lines()).singleElement().asString().startsWith("Read 1 record");
    }

    @Test
    void saysInOneSentenceThatJavaIsMissingOrTooOld(@TempDir Path old) {
        assertThat(asNobody("PATH=/nowhere", link, "--version").expect(1).err().lines())
                .singleElement()
                .asString()
                .contains("needs Java 17", "no java on the PATH");
        ScriptFile.write(old.resolve("bin/java"), "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n");
        assertThat(Programs.run(Map.of("JAVA_HOME", old.toString()), link, "--version")
                        .expect(1)
                        .err()
                        .lines())
                .singleElement()
                .asString()
                .contains("is version 1.8.0_402");
    }

    @Test
    void hasAManPageAndCompletionThatKnowTheOptions() throws IOException {
        Path share = folder.resolve("opt dir/share");
        assertThat(Files.readString(share.resolve("man/man1/corehours.1")))
                .contains("COREHOURS SLOT", "\\-\\-redirect\\-to ADDRESS");
        assertThat(Programs.run(
                                "bash",
                                "-c",
                                ". \"$0\"; COMP_WORDS=(corehours report --redi); COMP_CWORD=2; COMP_LINE='corehours report --redi'; _complete_corehours; echo \"${COMPREPLY[@]}\"",
                                share.resolve("bash-completion/completions/corehours"))
                        .out())
                .isEqualTo("--redirect-to\n");
    }
}
