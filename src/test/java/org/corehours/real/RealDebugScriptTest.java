package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.corehours.testing.Outcome;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nothing here depends on when the workload's jobs ran. */
@Tag("real")
@Tag("slurm")
class RealDebugScriptTest {
    private final SlurmLab lab = SlurmLab.shared();

    @Test
    void aMultiNodeJobShowsItsStepsCommentsAndDrainReason() {
        String id = lab.jobId("multi-node");
        lab.run("scontrol", "update", "NodeName=cpu03", "State=DRAIN", "Reason=fan | 2 is dead")
                .ok();
        try {
            String out = debug(id).ok().out();
            assertThat(runsAndSteps(out)).containsExactly(id, id + ".batch", id + ".0");
            assertThat(nodes(out)).containsExactly("cpu01", "cpu02", "cpu03");
            assertThat(out)
                    .containsPattern("cpu01 .*Reason: \\(none\\) +Comment: \\(none\\)")
                    .containsPattern("cpu02 .*Comment: ECC errors on DIMM B2 \\| ticket 4711\n")
                    .containsPattern("cpu03 .*DRAIN.*Reason: fan \\| 2 is dead");
        } finally {
            lab.run("scontrol", "update", "NodeName=cpu03", "State=RESUME").ok();
        }
    }

    @Test
    void anArrayShowsItsTasksAndATaskOnlyItself() {
        String id = lab.jobId("array");
        assertThat(runsAndSteps(debug(id).ok().out())).contains(id + "_0", id + "_1", id + "_1.batch");
        assertThat(runsAndSteps(debug(id + "_1").ok().out())).containsExactly(id + "_1", id + "_1.batch");
    }

    @Test
    void aHeterogeneousJobShowsEachComponent() {
        String id = lab.jobId("heterogeneous");
        String whole = debug(id).ok().out();
        assertThat(runsAndSteps(whole)).contains(id + "+0", id + "+1", id + "+1.0");
        assertThat(nodes(whole)).hasSize(2);
        String second = debug(id + "+1").ok().out();
        assertThat(nodes(second)).singleElement().asString().startsWith("gpu0");
        assertThat(second).contains("gres/gpu:a100=1", "Comment: Xid 79: GPU 3 fell off the bus");
    }

    @Test
    void aRequeuedJobShowsBothRuns() {
        String id = lab.jobId("requeued");
        String out = debug(id).ok().out();
        assertThat(runsAndSteps(out)).containsExactly(id, id + ".batch", id, id + ".batch");
        assertThat(out).containsSubsequence("REQUEUED", "COMPLETED");
        assertThat(nodes(out)).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void jobsThatNeverStartedHaveNoNodes() {
        for (String id :
                List.of(lab.jobId("cancelled-held"), lab.jobId("pending-held"), lab.jobId("cancelled-array") + "_2")) {
            assertThat(debug(id).ok().out()).contains("None assigned", "It was given no nodes.", "There are none.");
        }
    }

    @Test
    void anUnknownIdFailsAfterTheOthersAreShown() {
        Outcome outcome = debug("999999", lab.jobId("newline-name"), lab.jobId("pipe-name"))
                .expect(1);
        assertThat(outcome.err()).startsWith("Job 999999: unknown job");
        assertThat(outcome.out()).contains("  two\\nlines\n", "  a|b\n", "== Nodes by");
    }

    @Test
    void theSecondClusterHasItsOwnJobOfThatId() {
        String id = lab.jobId("beta-cpu");
        assertThat(debug("--cluster", "beta", id).ok().out()).contains("beta-cpu", "b01   State: ");
        assertThat(debug(id).ok().out()).doesNotContain("b01");
    }

    @Test
    void ranksTheNodesOfFailedJobsThatRanMonthsAgo() {
        String first = failOn("gpu[03-04]");
        String second = failOn("gpu04");
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(200);
        long then = day.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
        lab.sql("""
                UPDATE alpha_job_table SET time_submit = %1$d, time_eligible = %1$d, time_start = %1$d, time_end = %1$d
                WHERE id_job IN (%2$s, %3$s)""".formatted(then, first, second));
        assertThat(debug(first, second).ok().out())
                .contains(day + "T00:00:00", "    2       2  gpu04\n    1       1  gpu03\n")
                .contains("ExitCode: 127:0", "when a command is not found")
                .contains("  " + first + "   " + lab.home("labbob").resolve("typo-" + first + ".log") + "\n")
                .doesNotContain("--exclude");
    }

    @Test
    void aNodeIsExcludedWhereTheSameScriptCompletesElsewhere() {
        String script = "test $SLURMD_NODENAME != gpu02";
        List<String> ids = List.of(submit("gpu02", script), submit("gpu02", script), submit("gpu01", script));
        awaitState(ids.get(0), "FAILED");
        awaitState(ids.get(1), "FAILED");
        awaitState(ids.get(2), "COMPLETED");
        assertThat(debug(ids).ok().out()).endsWith("#SBATCH --exclude=gpu02\n");
    }

    @Test
    void ofAJobsNodesOnlyTheOneThatFailedIsExcluded() {
        String id = submit("gpu[03-04]", "sleep 600");
        awaitState(id, "RUNNING");
        lab.run("scontrol", "update", "NodeName=gpu04", "State=DOWN", "Reason=test")
                .ok();
        try {
            awaitState(id, "NODE_FAIL");
            assertThat(debug(id).ok().out()).endsWith("#SBATCH --exclude=gpu04\n");
        } finally {
            lab.run("scontrol", "update", "NodeName=gpu04", "State=RESUME").ok();
        }
    }

    @Test
    void aPendingJobSaysWhyItWaits() {
        assertThat(debug(lab.jobId("pending-held"), lab.jobId("pending-begin"))
                        .ok()
                        .out())
                .containsPattern("PENDING +0:0 +JobHeldUser ")
                .containsPattern("PENDING +0:0 +BeginTime ");
    }

    private String failOn(String nodes) {
        String id = submit(nodes, "pyhton train.py");
        awaitState(id, "FAILED");
        return id;
    }

    /** A job that ends before the database hears of its start leaves a stopgap record, with only its first node. */
    private String submit(String nodes, String command) {
        String script = "until sacct -nXj $SLURM_JOB_ID -o state | grep -q RUNNING; do sleep 1; done; " + command;
        List<String> options = List.of("--parsable", "--no-requeue", "-pgpu", "-t9", "-otypo-%j.log", "-w", nodes);
        return lab.runAs("labbob", "sbatch", options, "--wrap", script)
                .ok()
                .out()
                .strip();
    }

    private void awaitState(String id, String state) {
        SlurmLab.await(
                "job " + id + " to be " + state,
                () -> lab.run("sacct", "-nXj", id).out().contains(state));
    }

    /** An ordinary user runs the script. */
    private Outcome debug(Object... args) {
        Path script = lab.folder().resolve("debug.sh");
        lab.run(corehoursCommand(), "debug-script", args, "--output", script).ok();
        return lab.runAs("labann", script);
    }

    private static List<String> runsAndSteps(String out) {
        return out.lines()
                .skip(2)
                .takeWhile(line -> !line.isEmpty())
                .map(RealDebugScriptTest::firstWord)
                .toList();
    }

    private static List<String> nodes(String out) {
        return out.lines()
                .filter(line -> line.contains("   State: "))
                .map(RealDebugScriptTest::firstWord)
                .toList();
    }

    private static String firstWord(String line) {
        return line.strip().split(" ")[0];
    }
}
