package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The installed command, in the hands of an ordinary user who has no settings. */
@Tag("real")
@Tag("slurm")
class RealJobsTest {
    private final SlurmLab lab = SlurmLab.shared();

    @Test
    void anOrdinaryUserGetsTheirOwnJobs(@TempDir Path folder) {
        List<Path> before = Disk.list(lab.home("labcho"));
        Outcome table = jobs("labcho");
        assertThat(table.err()).isEmpty();
        assertThat(table.out())
                .startsWith("Jobs of labcho")
                .containsPattern("(?m)^" + lab.jobId("array") + "_\\* .* \\d+ (COMPLETED|CANCELLED) ")
                .doesNotContainPattern("(?m)^" + lab.jobId("array") + "_\\d")
                .containsPattern("(?m)^" + lab.jobId("timeout") + " .* TIMEOUT +\\S+ +\\dm +1m ");
        assertThat(jobs("labann").out())
                .contains("beta")
                .containsPattern("(?m)^" + lab.jobId("still-running") + " .* RUNNING ");
        assertListsWhatSacctShows("labcho", folder);
        assertThat(Disk.list(lab.home("labcho"))).isEqualTo(before);
    }

    @Test
    void underPrivateDataTheyStillDoAndHearThatOthersAreHidden(@TempDir Path folder) throws IOException {
        Path settings = lab.folder().resolve("etc/alpha/slurmdbd.conf");
        String original = Files.readString(settings);
        assertThat(jobs("labbob", "--all").out()).contains("labann");
        restartDatabaseDaemon(settings, original + "PrivateData=accounts,events,jobs,usage,users\n");
        try {
            assertListsWhatSacctShows("labbob", folder);
            Outcome all = jobs("labbob", "--all");
            assertThat(all.out()).contains("labbob").doesNotContain("labann");
            assertThat(all.err()).contains("jobs may be missing", "PrivateData=jobs");
        } finally {
            restartDatabaseDaemon(settings, original);
        }
    }

    @Test
    void settingsThatAreClosedOrAStrangersAreLeftAlone() {
        Path file = lab.home("labcho").resolve("site.yml");
        Disk.write(file, "accounting: {sacct: [/bin/false]}");
        try {
            assertThat(jobs("labcho").err()).contains("going on without settings: you may not read");
            lab.run("chown", "labbob", file).ok();
            lab.run("chmod", "644", file).ok();
            assertThat(jobs("labcho").err()).contains("belongs to labbob");
            assertThat(lab.runAs("labcho", corehoursCommand(), "jobs", "--csv")
                            .expect(2)
                            .err())
                    .contains("sponsors come from the settings");
            assertThat(lab.runAs("labcho", corehoursCommand(), "jobs", "--basepath", ".")
                            .expect(1)
                            .err())
                    .contains("sacct failed");
        } finally {
            Disk.delete(file);
        }
    }

    private void assertListsWhatSacctShows(String user, Path folder) {
        List<String> expected = lab.run(
                        "sacct",
                        "-u",
                        user,
                        "-LDXPn",
                        "-S",
                        "now-1days",
                        "-E",
                        "now",
                        "-o",
                        "Cluster,JobID,CPUTimeRAW,AllocTRES")
                .ok()
                .out()
                .lines()
                .filter(line -> !line.endsWith("|"))
                .map(line -> line.substring(0, line.lastIndexOf('|')))
                .toList();
        assertThat(new Site(folder).write("runs.csv", jobs(user, "--csv").out()).csv("runs.csv"))
                .hasSizeGreaterThan(5)
                .extracting(row -> row.get("cluster") + "|" + row.get("jobid") + "|" + row.get("cpu-seconds"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private Outcome jobs(String user, String... more) {
        return lab.runAs(user, corehoursCommand(), "jobs", more).ok();
    }

    private void restartDatabaseDaemon(Path file, String settings) throws IOException {
        lab.stopDatabaseDaemon();
        Files.writeString(file, settings);
        lab.verb("up");
    }
}
