package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice from Slurm's steps. Each person is one case. */
class JobShapeTest {
    @TempDir
    Path folder;

    private Site report(SteppedJob... jobs) {
        Site site = new Site(folder).write("jobs.psv", SteppedJob.export(List.of(jobs)));
        site.report("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet")
                .ok();
        return site;
    }

    private static SteppedJob job(String user, int nodes, int cpus, int nodeGb) {
        return new SteppedJob(user, nodes, cpus, nodeGb);
    }

    private static String lines(Site site, String user) {
        return site.read("out/reports/" + user + ".txt")
                .lines()
                .filter(line -> line.contains("#SBATCH") && !line.contains("--mail-type"))
                .map(line -> line.strip().substring("#SBATCH ".length()))
                .collect(Collectors.joining(" "));
    }

    @Test
    void aJobOnSeveralNodesIsMeasuredOnlyIfItsWorkWasSeenOnAllOfThem() {
        SteppedJob farm = job("farm", 4, 128, 64).idleBatch();
        IntStream.range(0, 4).forEach(n -> farm.step("" + n, 1, 1, 0, 1, 8, 1, ""));
        Site site = report(
                job("blind-extern", 4, 128, 64).batch(32, 9).step("extern", 4, 4, 0, 1, 0, 0.001, ""),
                job("adopted", 4, 128, 64).batch(32, 9).step("extern", 4, 4, 0, 1, 48, 9, ""),
                job("hostname", 4, 128, 64).batch(32, 9).step("0", 4, 4, 0, 0.0001, 1, 0.001, ""),
                job("monitor", 4, 128, 64).batch(32, 9).srun(4, 0.1, 0.1),
                job("half", 4, 128, 64).idleBatch().step("0", 2, 64, 0, 1, 64, 1, ""),
                job("open-mpi", 4, 128, 64).batch(16, 9).step("0", 3, 3, 0, 1, 48, 9, ""),
                job("mixed", 4, 128, 64).batch(32, 9).srun(4, 20, 1),
                job("asleep", 4, 128, 64).idleBatch().srun(128, 0, 0.1),
                farm);
        assertThat(site.usage().stream().map(row -> row.get("netid") + " " + row.get("CPU-eff")))
                .containsExactlyInAnyOrder(
                        "blind-extern --",
                        "adopted 62%",
                        "hostname --",
                        "monitor --",
                        "half --",
                        "open-mpi 50%",
                        "mixed --",
                        "asleep 0%",
                        "farm 25%");
    }

    @Test
    void aLineFitsTheShapeAndThereIsNoneWhereThatIsUnknown() {
        Site site = report(
                job("threads", 1, 48, 96).idleBatch().srun(1, 12, 5),
                job("serial", 1, 48, 96).batch(1, 5),
                job("hybrid", 2, 64, 64).idleBatch().srun(4, 12, 1),
                job("mpi", 4, 128, 64).idleBatch().srun(128, 30, 0.1),
                job("mpi-big", 4, 128, 64).idleBatch().srun(128, 30, 1.5),
                job("threads-or-mpirun", 1, 48, 96).batch(12, 5),
                job("hostname", 1, 48, 96).batch(12, 5).step("0", 1, 48, 0, 0.0001, 1, 0.001, ""),
                job("daemons", 4, 128, 64).idleBatch().srun(4, 30, 9),
                job("bursts", 1, 64, 64).idleBatch().step("0", 1, 64, 0, 0.25, 64, 0.5, ""));
        assertThat(lines(site, "threads")).isEqualTo("--nodes=1 --ntasks=1 --cpus-per-task=12");
        assertThat(lines(site, "serial")).isEqualTo("--nodes=1 --ntasks=1 --cpus-per-task=1 --mem=6G");
        assertThat(lines(site, "hybrid")).isEqualTo("--nodes=2 --ntasks-per-node=2 --cpus-per-task=3");
        assertThat(lines(site, "mpi")).isEqualTo("--nodes=1 --ntasks=30 --mem=16G");
        assertThat(lines(site, "mpi-big")).isEqualTo("--nodes=4 --ntasks-per-node=8 --mem=58G");
        for (String user : List.of("threads-or-mpirun", "hostname", "daemons", "bursts")) {
            assertThat(site.prose(user)).contains("* Idle CPUs");
            assertThat(lines(site, user)).isEmpty();
        }
    }

    @Test
    void aMemLineClearsStepsSideBySideAndRunsTooShortToMeasure() {
        SteppedJob together = job("together", 1, 4, 400).idleBatch();
        SteppedJob inTurn = job("in-turn", 1, 4, 400).idleBatch();
        for (int n = 0; n < 4; n++) {
            together.step("" + n, 1, 1, 0, 1, 1, 10, "");
            inTurn.step("" + n, 1, 1, n / 4.0, 0.25, 4, 10, "");
        }
        Site site = report(
                together,
                inTurn,
                job("short", 1, 4, 400).batch(4, 10),
                job("short", 1, 4, 400).ended("COMPLETED", 100).batch(4, 100),
                job("killed", 1, 4, 400).batch(4, 10),
                job("killed", 1, 4, 400).ended("OUT_OF_MEMORY", 20));
        assertThat(Stream.of("together", "in-turn", "short", "killed").map(user -> lines(site, user)))
                .containsExactly("--mem=48G", "--mem=12G", "--mem=120G", "");
    }

    @Test
    void theMemoryEfficiencyAddsUpStepsSideBySide() {
        SteppedJob together = job("together", 1, 16, 34).idleBatch();
        SteppedJob inTurn = job("in-turn", 1, 16, 34).idleBatch();
        SteppedJob wide = job("wide", 2, 32, 34).idleBatch();
        for (int n = 0; n < 16; n++) {
            together.step("" + n, 1, 1, 0, 1, 1, 2, "");
            inTurn.step("" + n, 1, 1, n / 16.0, 1 / 16.0, 1, 2, "");
            wide.step("" + n, 2, 2, 0, 1, 2, 2, "");
        }
        assertThat(report(together, inTurn, wide).usage().stream()
                        .map(row -> row.get("netid") + " " + row.get("mem-eff")))
                .containsExactlyInAnyOrder("together 94%", "in-turn 6%", "wide 94%");
    }

    @Test
    void aGpuLineKeepsTheModelAndNeedsOneOnRecord() {
        Site site = report(
                job("typed", 2, 8, 32).gpus("h100", 8).gpusInUse(1, 4),
                job("untyped", 1, 8, 32).gpus("", 4).gpusInUse(1, 4),
                job("two-models", 1, 8, 32).gpus("h100", 4).gpusInUse(1, 4),
                job("two-models", 1, 8, 32).gpus("a100", 4).gpusInUse(1, 4));
        assertThat(lines(site, "typed")).isEqualTo("--nodes=2 --gres=gpu:h100:1 --mem=32G");
        for (String user : List.of("untyped", "two-models")) {
            assertThat(site.prose(user)).contains("no job used more than 1.");
            assertThat(lines(site, user)).isEmpty();
        }
    }

    @Test
    void aPeakOfZeroNeedsAWitnessOfTheSamePartitionAndModel() {
        Site site = report(
                job("same", 1, 4, 8).gpus("a100", 2).gpuPeak(0),
                job("other-model", 1, 4, 8).gpus("h100", 2).gpuPeak(0),
                job("other-partition", 1, 4, 8).gpus("a100", 2).in("mig").gpuPeak(0),
                job("no-figure", 1, 4, 8).gpus("a100", 2).gpuPeak(0).srun(1, 1, 1),
                job("witness", 1, 4, 8).gpus("a100", 1).gpuPeak(90));
        assertThat(site.usage().stream().map(row -> row.get("netid")))
                .filteredOn(user -> site.prose(user).contains("Idle GPUs"))
                .containsExactly("same");
    }

    @Test
    void cpusInAGpuPartitionAreJudgedOnceItHasAGpuOnRecord() {
        Site site = report(
                job("tracked", 1, 32, 64).in("gpu").batch(1, 1),
                job("witness", 1, 4, 8).gpus("a100", 1),
                job("untracked", 1, 32, 64).in("bigGPU").batch(1, 1),
                job("none", 1, 32, 64).in("nogpu").batch(1, 1));
        assertThat(site.prose("tracked")).contains("Idle CPUs");
        assertThat(site.prose("none")).contains("Idle CPUs");
        assertThat(site.prose("untracked")).doesNotContain("Idle CPUs");
        assertThat(site.summary().get("warnings")).singleElement().asString().contains("bigGPU on elm");
    }

    @Test
    void aFindingOnUnderFourFifthsOfTheHoursSaysSo() {
        Site site = report(
                job("at", 1, 32, 64).batch(1, 1), job("at", 1, 8, 16),
                job("under", 1, 32, 64).batch(1, 1), job("under", 1, 9, 16));
        assertThat(site.prose("at")).contains("Idle CPUs").doesNotContain("covers only some");
        assertThat(site.prose("under")).contains("78% of the CPU-hours in jobs without GPUs were measured");
    }

    @Test
    void idleGpusComeBeforeAnyAmountOfMemory() {
        Site site = report(job("ada", 1, 4, 9000).gpus("a100", 2).gpuPeak(10));
        assertThat(site.prose("ada")).containsSubsequence("* Idle GPUs", "* Unused memory", "1 GB of 8.8 TB");
    }
}
