package org.corehours.jobs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.findings.Blame;
import org.corehours.records.ExitMeanings;
import org.corehours.records.FoundRun;
import org.corehours.records.text.Column;
import org.corehours.usage.Run;

/**
 * Says in plain words why a run ended, or what it is doing. It claims no cause that the record does not show.
 *
 * @param command what the reader types to start corehours
 */
record Ending(FoundRun run, Waiting waiting, ExitCodes exits, String command) {
    private static final int SIGKILL = 9;

    /** Slurm never stops a job before its time limit. This allows for the rounding of times. */
    private static final long SECONDS_EARLY = 5;

    Explanation explain() {
        if (run.isPending()) {
            return waiting.explain(run);
        }
        return switch (run.state()) {
            case "COMPLETED" ->
                new Explanation("It completed" + (run.exit().code() == 0 ? " with exit code 0." : "."))
                        .and(failedSteps());
            case "OUT_OF_MEMORY", "OUT_OF_ME+" ->
                new Explanation("It ran out of memory, and Slurm killed one or more of its processes. " + moreMemory());
            case "FAILED" -> killedForMemory().map(Explanation::new).orElseGet(this::failure);
            case "CANCELLED" -> new Explanation(cancellation());
            case "TIMEOUT" -> new Explanation(timeout());
            case "NODE_FAIL" ->
                new Explanation(failedNode() + " failed or was taken out of service while the job ran. "
                        + "That is rarely the job's own fault, so it can be run again unchanged.");
            case "BOOT_FAIL" ->
                new Explanation(
                        "A node failed to boot for it. That is not the job's fault, so it can be run again unchanged.");
            case "PREEMPTED" ->
                new Explanation(
                        "Slurm stopped it to make room for a job with a higher priority, as its partition or QOS allows.");
            case "DEADLINE" -> new Explanation("Slurm ended it, because it could not finish before its --deadline.");
            case "REQUEUED" -> new Explanation("It was put back into the queue, to start again from the beginning.");
            case "RESIZING" -> new Explanation("Its size was changed, and it went on at the new size.");
            case "RUNNING" -> new Explanation(running());
            case "SUSPENDED" ->
                new Explanation(
                        "It is suspended, by an administrator or to make room for another job. It goes on when it is resumed.");
            case "" -> new Explanation("The export does not have its state.");
            default -> new Explanation("Slurm has it as " + run.state() + ".");
        };
    }

    private Explanation failure() {
        return new Explanation(causeOfFailure())
                .and(failedSteps())
                .withCommand(
                        "To find its output file, and to check its nodes:",
                        command.replace("%", "%%") + " debug-script %s%s | bash",
                        "--cluster",
                        run);
    }

    private String causeOfFailure() {
        FoundRun.Exit exit = run.exit();
        if (exit.signal() > 0) {
            return StringUtils.defaultIfEmpty(
                    ExitMeanings.ofSignal(exit.signal()),
                    "It failed: it was ended by " + ExitMeanings.signal(exit.signal()) + ".");
        }
        if (exit.code() <= 0) {
            return "It failed, and the record has no exit code that says why."
                    + (exit.isKnown() && !exits.isExact(run)
                            ? " Before Slurm 25.11, sacct shows the code 128 as 0."
                            : "");
        }
        List<Long> codes = exits.ofJob(run);
        return Stream.concat(
                        Stream.of(
                                "It failed: its script or command ended with exit code " + ExitCodes.inWords(codes)
                                        + ".",
                                codes.size() > 1 ? ExitMeanings.TWO_READINGS : ""),
                        codes.stream().map(ExitMeanings::ofCode))
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private String endOf(FoundRun.Step step) {
        long signal = step.exit().signal();
        if (step.state().equals("TIMEOUT")) {
            return "reached its own time limit";
        }
        if (signal > 0) {
            return ExitMeanings.LaunchError.shownAs(signal)
                    .map(ExitMeanings.LaunchError::inWords)
                    .orElse("was ended by " + ExitMeanings.signal(signal));
        }
        return step.exit().code() > 0
                ? "failed with exit code " + ExitCodes.inWords(exits.ofStep(run, step))
                : "failed";
    }

    /** A script goes on after a step has failed, unless it checks, so a completed job can have failed steps. */
    private String failedSteps() {
        List<FoundRun.Step> failed = run.steps().stream()
                .filter(step -> step.isLaunched()
                        && (step.state().equals("FAILED")
                                || step.state().equals("TIMEOUT")
                                || step.exit().signal() > 0))
                .toList();
        boolean completed = run.state().equals("COMPLETED");
        Optional<String> memory = killedForMemory();
        if (memory.isPresent() || failed.isEmpty()) {
            return memory.map(words -> "But its results may be incomplete. " + words)
                    .orElse("");
        }
        FoundRun.Step first = failed.get(0);
        return (completed ? "But its step " : "Its step ") + first.id() + " " + endOf(first)
                + (failed.size() > 1 ? ", and " + (failed.size() - 1) + " more did not end well" : "")
                + (completed ? ", so check its results." : ".");
    }

    /**
     * With cgroup v2, only the step is OUT_OF_MEMORY. Without cgroups, Slurm's OverMemoryKill leaves no such state at
     * all: root kills a step whose peak is above the job's memory.
     */
    private Optional<String> killedForMemory() {
        double held = heldNodeBytes();
        return run.steps().stream()
                .filter(step -> step.state().startsWith("OUT_OF_ME"))
                .findFirst()
                .map(step -> "It ran out of memory, and Slurm killed a process in its step " + step.id() + ". "
                        + moreMemory())
                .or(() -> run.steps().stream()
                        .filter(step -> step.state().equals("CANCELLED by 0")
                                && step.exit().signal() == SIGKILL
                                && held > 0
                                && (double) step.nodeBytes() > held)
                        .findFirst()
                        .map(step -> "It ran out of memory: Slurm killed its step " + step.id() + ", which had reached "
                                + Cells.memory((double) step.nodeBytes()) + ". " + moreMemory()));
    }

    private String moreMemory() {
        double held = heldNodeBytes();
        boolean severalNodes = run.use().filter(use -> use.run().nodes() > 1).isPresent();
        return (held > 0
                        ? "It had " + Cells.memory(held) + (severalNodes ? " on each node, on average" : "") + ". "
                        : "")
                + "Ask for more with --mem or --mem-per-cpu. The record cannot show how much it needs, because it was stopped on the way.";
    }

    private double heldNodeBytes() {
        return run.use().map(use -> use.counted().footprint().heldNodeBytes()).orElse(0.0);
    }

    private String cancellation() {
        String uid = StringUtils.substringAfter(run.get(Column.STATE), " by ");
        String who = uid.isEmpty()
                ? ""
                : uid.equals(run.get(Column.UID))
                        ? " by its owner"
                        : uid.equals("0")
                                ? " by root, which is an administrator or Slurm itself"
                                : " by the user with the UID " + uid;
        String cancelled =
                (run.use().isPresent() ? "It was cancelled" : "Before it started, it was cancelled") + who + ".";
        // Slurm itself cancels a job for its memory as root.
        return killedForMemory()
                .map(memory -> uid.equals("0") ? memory : cancelled + " " + memory)
                .orElse(cancelled);
    }

    private String timeout() {
        long lasted = run.use().map(FoundRun.Use::lasted).orElse(0L);
        boolean unlimited = (run.get(Column.TIMELIMIT_RAW) + run.get(Column.TIMELIMIT)).contains("UNLIMITED");
        if (!unlimited && run.limit() <= 0) {
            return "Slurm stopped it as TIMEOUT. The record lacks its time limit, so it does not show whether that limit was the cause.";
        }
        if (!unlimited && lasted >= run.limit() - SECONDS_EARLY) {
            return "It reached its time limit of " + Cells.exactDuration(run.limit())
                    + ", and Slurm stopped it. Work that was not saved by then is lost. "
                    + killedForMemory()
                            .map(memory ->
                                    memory + " A job can hang after such a kill, so try more memory before more time.")
                            .orElse(
                                    "Ask for more with --time, or have the program save its state as it goes. The record cannot show how long it needs.");
        }

        return "Slurm stopped it after " + Cells.exactDuration(lasted)
                + (unlimited
                        ? ", though it had no time limit"
                        : ", before its time limit of " + Cells.exactDuration(run.limit()))
                + ", so a longer --time would not help. Slurm also records TIMEOUT when an allocation is used up or a reservation ends. "
                + waiting.allocationsOf(run);
    }

    private String failedNode() {
        Optional<Run> ran = run.use().map(FoundRun.Use::run);
        if (ran.flatMap(Blame::nodeOf).isPresent()) {
            return "The node " + ran.flatMap(Blame::nodeOf).orElseThrow();
        }
        if (ran.filter(Blame::isPartOfAJob).isPresent()) {
            return "A node of this part, or of another part of the job,";
        }
        return ran.filter(known -> known.nodes() == 1).isPresent() ? "Its node" : "One of its nodes";
    }

    private String running() {
        if (run.use().filter(use -> use.run().runaway()).isPresent()) {
            return "The record has it as running, long past its time limit. Most likely it has ended, and the accounting database missed that. Tell the administrators.";
        }
        return "It is running. Slurm records a step's use of CPUs and memory when the step ends.";
    }
}
