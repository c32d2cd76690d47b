package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site that kept some or all of release 1.0.0's templates for findings, and changed their words. */
class EarlierWordsTest {
    private static final Path EARLIER = Path.of("src/test/resources/releases/1.0.0-templates");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix.words",
                "findings.txt advice.html",
                "title.words finding.words",
                "fix.words findings.txt findings.html advice.html title.words finding.words"
            })
    void everyFindingHasWordsThatFitItsLines(String kept, @TempDir Path folder) throws IOException {
        Site site = new Site(folder).settings("mail: {templates: own}");
        for (String name : kept.split(" ")) {
            site.write(
                    "own/" + name,
                    Files.readString(EARLIER.resolve(name)).replace("highest peak", "top") + "{{! Ours. }}");
        }
        site.write(
                        "jobs.psv",
                        SteppedJob.export(List.of(
                                new SteppedJob("mpi", 1, 64, 128).idleBatch().srun(64, 16, 0.1),
                                new SteppedJob("memory", 1, 4, 400).batch(4, 10),
                                new SteppedJob("peak", 1, 4, 8).gpus("a100", 4).gpuPeak(98),
                                new SteppedJob("late", 1, 64, 128).ended("TIMEOUT", 360_000))))
                .report("users", "--start=2026-11-01", "--end=2026-11-30")
                .ok();
        // The lines stand below the words only where the site's own words or layout put them there.
        String lead = kept.equals("title.words finding.words") ? "For the script of job \\d+:" : "line with:";
        assertThat(site.prose("mpi"))
                .contains("ran up to 64 tasks", "--exclusive line")
                .containsPattern(lead + " #SBATCH --nodes=1 #SBATCH --ntasks=16")
                .doesNotContain("one task on each node");
        assertThat(site.prose("memory"))
                .contains(kept.contains("fix.words") ? "The top in any" : "The highest peak in any")
                .containsOnlyOnce("--mem-per-gpu line")
                .containsPattern(lead + " #SBATCH --mem=12G");
        assertThat(site.prose("peak")).contains("* Idle GPUs. The GPUs were busy at most 25%");
        assertThat(site.prose("late")).contains("* Timeouts. 100% of the CPU time", "limits: sacct -M elm");
    }
}
