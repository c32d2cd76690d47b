package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    private static final String DAY = "2026-11-02";

    @TempDir
    Path folder;

    /** Each person is one case, and all share one run of the job. */
    private Site report(String settings, Job... jobs) {
        Site site = new Site(folder).settings(settings).jobs(jobs);
        site.report("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet")
                .ok();
        return site;
    }

    private static void assertOnlyTheseGet(Site site, String finding, String... netids) {
        assertThat(site.usage().stream()
                        .map(row -> row.get("netid"))
                        .distinct()
                        .filter(netid -> site.prose(netid).contains("* " + finding)))
                .containsExactlyInAnyOrder(netids);
    }

    @Test
    void idleGpusNeedUnder30PercentAnd100Hours() {
        Site site = report(
                "",
                Job.of("ratio-under", DAY).hours(200).gpus(1).measured(1, 1, 29.9),
                Job.of("ratio-at", DAY).hours(200).gpus(1).measured(1, 1, 30),
                Job.of("hours-at", DAY).hours(125).gpus(1).measured(1, 1, 20),
                Job.of("hours-under", DAY).seconds(125 * 3600 - 5).gpus(1).measured(1, 1, 20));
        assertOnlyTheseGet(site, "Idle GPUs", "ratio-under", "hours-at");
        assertThat(site.prose("hours-at")).contains("busy 20% of the time, which left 100 GPU-hours idle");
    }

    @Test
    void idleCpusNeedUnder50PercentAnd1000HoursInJobsWithoutGpus() {
        Site site = report(
                "clusters: {alder: {threads-per-core: 1}}",
                Job.of("ratio-under", DAY).hours(100).cpus(32).measured(0.499, 1),
                Job.of("ratio-at", DAY).hours(100).cpus(32).measured(0.5, 1),
                Job.of("hours-at", DAY).hours(125).cpus(10).measured(0.2, 1),
                Job.of("hours-under", DAY).seconds(125 * 3600 - 5).cpus(10).measured(0.2, 1),
                Job.of("feeds-a-gpu", DAY).hours(100).cpus(32).gpus(1).measured(0.03, 1, 95));
        assertOnlyTheseGet(site, "Idle CPUs", "ratio-under", "hours-at");
    }

    @Test
    void unusedMemoryNeedsUnder25PercentOver4GbForEachCpuAnd10000GbHours() {
        Site site = report(
                "",
                Job.of("ratio-under", DAY).hours(200).memoryGb(100).measured(1, 0.249),
                Job.of("ratio-at", DAY).hours(200).memoryGb(100).measured(1, 0.25),
                Job.of("hours-at", DAY).hours(100).memoryGb(100).measured(1, 0),
                Job.of("hours-under", DAY).seconds(100 * 3600 - 5).memoryGb(100).measured(1, 0),
                Job.of("share-over", DAY).hours(200).cpus(32).memoryGb(129).measured(1, 0.1),
                Job.of("share-at", DAY).hours(200).cpus(32).memoryGb(128).measured(1, 0.1));
        assertOnlyTheseGet(site, "Unused memory", "ratio-under", "hours-at", "share-over");
    }

    @Test
    void failedJobsNeed20PercentAnd1000CpuOr100GpuHours() {
        Site site = report(
                "",
                failed("ratio-at", "FAILED").hours(100).cpus(20),
                Job.of("ratio-at", DAY).hours(100).cpus(80),
                failed("ratio-under", "FAILED").hours(100).cpus(20),
                Job.of("ratio-under", DAY).hours(100).cpus(81),
                failed("cpu-at", "OUT_OF_MEMORY").hours(100).cpus(10),
                failed("cpu-under", "FAILED").seconds(100 * 3600 - 1).cpus(10),
                failed("node", "NODE_FAIL").hours(100).cpus(100),
                failed("boot", "BOOT_FAIL").hours(100).cpus(100),
                failed("gpu-at", "FAILED").hours(100).gpus(1).with("JobID", "77_3"),
                failed("gpu-under", "FAILED").seconds(100 * 3600 - 1).gpus(1),
                failed("timed-out", "TIMEOUT").hours(100).cpus(100));
        assertOnlyTheseGet(site, "Failed jobs", "ratio-at", "cpu-at", "gpu-at");
        assertOnlyTheseGet(site, "Timeouts", "timed-out");
        assertThat(site.prose("gpu-at")).contains("sacct -M alder -j 77_3 -DP -o ");
        assertThat(site.prose("cpu-at")).contains("needed more memory").doesNotContain("NODE_FAIL");
    }

    @Test
    void timeoutsHaveThresholdsOfTheirOwn() {
        Site site = report(
                "findings: {timeouts: {above: 0.6, cpu-hours: 10, gpu-hours: 2}}",
                failed("cpus", "TIMEOUT").cpus(10),
                failed("gpus", "TIMEOUT").hours(2).gpus(1),
                failed("few", "TIMEOUT").cpus(9),
                failed("half", "TIMEOUT").cpus(10),
                Job.of("half", DAY).cpus(10),
                failed("failed", "FAILED").cpus(10));
        assertOnlyTheseGet(site, "Timeouts", "cpus", "gpus");
        assertOnlyTheseGet(site, "Failed jobs");
    }

    private static Job failed(String user, String state) {
        return Job.of(user, DAY).with("State", state);
    }

    @Test
    void amountsAreForEachMonthOfThePeriod() {
        Site site = new Site(folder)
                .jobs(
                        Job.of("under", DAY).hours(299).gpus(1).measured(1, 1, 0),
                        Job.of("at", DAY).hours(300).gpus(1).measured(1, 1, 0));
        site.report("users", "--start=2026-09-01", "--end=2026-11-30").ok();
        assertOnlyTheseGet(site, "Idle GPUs", "at");
    }

    @Test
    void thresholdsAreSettings() {
        Site site = report(
                "findings: {idle-gpus: {enabled: false}, idle-cpus: {below: 0.9, hours: 1}}",
                Job.of("ada", DAY).hours(400).gpus(1).measured(1, 1, 0),
                Job.of("ada", DAY).hours(2).measured(0.8, 1));
        assertThat(site.prose("ada")).contains("* Idle CPUs").doesNotContain("Idle GPUs");
    }

    @Test
    void noFindingComesFromUnmeasuredRuns() {
        Site site = report(
                "clusters: {alder: {hide-gpu-efficiency: [mig]}}",
                Job.of("no-summary", DAY).hours(400).cpus(64).gpus(4).memoryGb(900),
                Job.of("none", DAY).hours(400).cpus(64).memoryGb(900).with("AdminComment", "JS1:None"),
                Job.of("damaged", DAY).hours(400).cpus(64).with("AdminComment", "JS1:AAAA"),
                Job.of("too-short", DAY).seconds(359).cpus(90_000).measured(0, 0),
                Job.of("impossible", DAY).hours(400).gpus(4).measured(1.2, 1, 0, 0, 0, 0),
                Job.of("hidden", DAY)
                        .hours(400)
                        .gpus(1)
                        .with("Partition", "mig")
                        .measured(1, 1, 0),
                Job.of("mostly-unmeasured", DAY).hours(400).cpus(64),
                Job.of("mostly-unmeasured", DAY).cpus(64).measured(0, 1),
                Job.of("measured", DAY).seconds(360).cpus(90_000).measured(0, 1));
        assertOnlyTheseGet(site, "Idle", "measured");
        assertOnlyTheseGet(site, "Unused");
    }

    @Test
    void hyperthreadsAreNotIdleCores() {
        Site site = report(
                "clusters: {birch: {threads-per-core: 2}, alder: {threads-per-core: 1}}",
                Job.of("unknown", DAY)
                        .with("Cluster", "cedar")
                        .hours(200)
                        .cpus(64)
                        .measured(0.45, 1),
                Job.of("unknown-idle", DAY)
                        .with("Cluster", "cedar")
                        .hours(200)
                        .cpus(64)
                        .measured(0.39, 1),
                Job.of("one-thread", DAY)
                        .with("Cluster", "birch")
                        .hours(200)
                        .cpus(64)
                        .measured(0.45, 1),
                Job.of("no-smt", DAY).hours(200).cpus(64).measured(0.45, 1),
                Job.of("idle", DAY).with("Cluster", "birch").hours(200).cpus(64).measured(4 / 64.0, 1));
        assertOnlyTheseGet(site, "Idle CPUs", "no-smt", "idle", "unknown-idle");
        assertThat(site.prose("idle")).contains("more than 8 of 64 CPUs busy");
    }

    @ParameterizedTest
    @CsvSource({"32, true", "64, false"})
    void aReportAsksSlurmHowManyCpusACoreHas(int cpusOnNode, boolean isWaste) {
        Site site = new Site(folder).jobs(Job.of("ada", DAY).hours(200).cpus(64).measured(0.3, 1));
        FakeSlurm slurm = FakeSlurm.in(site)
                .script(
                        "scontrol",
                        "[ \"$*\" = '-M alder show nodes' ] && echo NodeName=n1 CoresPerSocket=16 Sockets=2 CPUTot="
                                + cpusOnNode);
        site.settings(slurm.settings());
        Cli.corehours(
                        "report",
                        "users",
                        "--basepath",
                        folder,
                        "--start=2026-11-01",
                        "--end=2026-11-30",
                        "--out",
                        site.file("out"))
                .ok();
        assertThat(site.prose("ada").contains("Idle CPUs")).isEqualTo(isWaste);
    }

    @Test
    void theFixSuitsAllTheWorstJobs() {
        Site site = report(
                "",
                Job.of("never", DAY).hours(200).gpus(2).measured(1, 1, 0, 0),
                Job.of("underfed", DAY).hours(200).gpus(2).measured(1, 1, 9, 12),
                Job.of("some", DAY).hours(200).gpus(4).measured(1, 1, 90, 0, 0, 0),
                Job.of("some", DAY).hours(100).gpus(4).measured(1, 1, 40, 40, 0, 0),
                Job.of("unseen", DAY).hours(200).gpus(2).measured(1, 1, 0),
                Job.of("serial", DAY).hours(200).cpus(32).measured(1.02 / 32, 1),
                Job.of("serial", DAY).hours(100).cpus(32).measured(2.5 / 32, 1),
                Job.of("wide", DAY).hours(200).cpus(128).nodes(4).measured(0.3, 1));
        assertThat(site.prose("never")).contains("never used their GPUs").doesNotContain("#SBATCH --g");
        assertThat(site.prose("underfed")).contains("underfed: they").doesNotContain("#SBATCH --g");
        assertThat(site.prose("some")).contains("no job used more than 2.");
        assertThat(site.prose("unseen")).contains("no job used more than 1.").doesNotContain("never used");
        assertThat(site.prose("serial")).contains("more than 3 of 32 CPUs busy");
        assertThat(site.prose("wide")).contains("more than 39 of 128 CPUs busy").doesNotContain("--nodes");
    }

    @Test
    void theWorstJobIsNamedAndTheCommandHasTheThreeWorstInOrder() {
        Site site = report(
                "",
                IntStream.rangeClosed(1, 5)
                        .mapToObj(n -> Job.of("ada", DAY)
                                .with("JobID", n)
                                .with("State", "FAILED")
                                .hours(n * 20L)
                                .gpus(1)
                                .measured(1, 1, 0))
                        .toArray(Job[]::new));
        assertThat(site.prose("ada")).contains("Worst: job 5 on alder (100 GPU-hours).", "sacct -M alder -j 5,4,3 ");
    }

    @Test
    void aSuggestedMemIsNeverBelowAPeakThatWasSeen() {
        var random = new Random(5);
        var peaks = new HashMap<String, Double>();
        var jobs = new ArrayList<Job>();
        for (int i = 0; i < 400; i++) {
            String user = "u" + i % 50;
            int nodes = 1 + random.nextInt(2);
            int heldGb = 100 + random.nextInt(900);
            // Now and then a short job needs far more than the wasteful ones, or is killed for want of it.
            boolean hungry = random.nextInt(12) == 0;
            boolean killed = random.nextInt(40) == 0;
            double used = hungry ? 0.5 + random.nextDouble() : random.nextDouble() / 8;
            jobs.add(Job.of(user, DAY)
                    .hours(hungry ? 1 : 100)
                    .nodes(nodes)
                    .memoryGb(heldGb)
                    .measured(1, used)
                    .with("State", killed ? "OUT_OF_MEMORY" : "COMPLETED"));
            peaks.merge(user, Math.max(used, killed ? 1 : 0) * heldGb / nodes, Math::max);
        }
        Site site = report("", jobs.toArray(Job[]::new));
        var suggested = new HashMap<String, Double>();
        peaks.keySet()
                .forEach(user -> Pattern.compile("--mem=(\\d+)G")
                        .matcher(site.prose(user))
                        .results()
                        .forEach(line -> suggested.put(user, Double.valueOf(line.group(1)))));
        assertThat(suggested)
                .hasSizeBetween(20, 49)
                .allSatisfy((user, gb) -> assertThat(gb).isGreaterThan(peaks.get(user)));
    }

    @Test
    void aSponsorGetsTheThreeLargestFindingsFromTheirOwnJobsOnly() {
        var jobs = new ArrayList<>(List.of(
                Job.of("ada", DAY).with("Account", "chem").hours(600).gpus(8).measured(1, 1, 0)));
        List.of("ada", "bob", "cho", "dan")
                .forEach(user -> jobs.add(Job.of(user, DAY)
                        .hours(100L + 10L * jobs.size())
                        .gpus(1)
                        .measured(1, 1, 0)));
        Site site = new Site(folder)
                .settings("people: {accounts: {phys: grace, chem: marie}}")
                .jobs(jobs);
        site.report("sponsors").ok();
        assertThat(site.prose("grace"))
                .containsSubsequence("* dan: Idle GPUs", "* cho: Idle GPUs", "* bob: Idle GPUs")
                .doesNotContain("* ada");
        assertThat(site.prose("marie")).contains("* ada: Idle GPUs", "600 GPU-hours idle");
    }
}
