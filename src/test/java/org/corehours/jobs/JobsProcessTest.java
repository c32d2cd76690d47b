package org.corehours.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.corehours.app.Main;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the behaviour of the jobs command that shows only when it is a separate process. */
class JobsProcessTest {
    private Site site;
    private FakeSlurm slurm;
    private List<Path> before;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        slurm = FakeSlurm.in(site);
        site.settings(slurm.settings())
                .jobs(IntStream.range(0, 3000)
                        .mapToObj(n -> Job.of("ada", "2026-11-03").measured(0.1, 0.9))
                        .toList());
        Disk.folder(site.file("tmp"));
        site.write("calls", "").write("environment", "").write("classes", "");
        before = Disk.list(folder);
    }

    @AfterEach
    void leavesNoFileBehind() {
        assertThat(Disk.list(site.file("tmp"))).isEmpty();
        assertThat(Disk.list(site.folder())).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"--user=ada, findings.FindingsText", "--csv, people.Directory"})
    void loadsNeitherSpringNorTheDatabase(String option, String needed) {
        Programs.run(command(
                        "-Xlog:class+load:file=" + site.file("classes") + "::filecount=0", option, "--sponsor=phys"))
                .ok();
        assertThat(site.read("classes").lines().map(line -> line.split(" ")[1]))
                .contains("org.corehours." + needed)
                .noneMatch(name ->
                        name.matches("org\\.(springframework|h2|flywaydb|corehours\\.launch\\.(?!BasePath)).*"));
    }

    @Test
    void endsQuietlyWhenTheReaderLeaves() {
        Outcome head = Programs.run(
                        "bash",
                        "-c",
                        "set -o pipefail; \"$@\" | head -1",
                        "bash",
                        command("-Dcorehours.output=PIPE", "--all", "--csv"))
                .ok();
        assertThat(head.out()).startsWith("cluster,jobid").hasLineCount(1);
        assertThat(head.err()).isEmpty();
    }

    @Test
    void failsWhenTheDiskIsFull() {
        Outcome full = Programs.run(
                "sh", "-c", "\"$@\" >/dev/full", "sh", command("-Dcorehours.output=FILE", "--all", "--csv"));
        assertThat(full.expect(1).err()).contains("the list is not whole");
    }

    @Test
    void tidiesUpAfterASignal() {
        slurm.sacctFirst("kill -TERM $PPID; exec sleep 600");
        assertThat(Programs.run(command("-Dcorehours.output=FILE", "--all")).exit())
                .isNotZero();
        assertThat(slurm.calls()).hasSize(1);
    }

    private List<String> command(String javaOption, String... more) {
        return Cli.words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + site.file("tmp"),
                javaOption,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "jobs",
                "--basepath",
                site.folder(),
                "--start=2026-11-01",
                "--end=2026-11-07",
                more);
    }
}
