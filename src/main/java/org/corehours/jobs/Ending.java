package org.corehours.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.corehours.findings.Blame;
import org.corehours.records.FoundRun;
import org.corehours.records.text.Column;
import org.corehours.usage.Run;

/**
 * Says in plain words why a run ended, or what it is doing. It claims no cause that the record does not show.
 *
 * @param command what the reader types to start corehours
 */
record Ending(FoundRun run, Waiting waiting, String command) {
    private static final int SIGKILL = 9;

    /** A shell adds this to the number of the signal that ended a program. */
    private static final int SHELL_SIGNAL_BASE = 128;

    /** Slurm never stops a job before its time limit. This allows for the rounding of times. */
    private static final long SECONDS_EARLY = 5;

    /** Slurm stores its error 4021, that it could not open the job's files, where a signal belongs. */
    private static final int COULD_NOT_OPEN_FILES = 53;

    private static final Map<Long, String> SIGNALS = Map.of(
            1L, "SIGHUP: its terminal was closed",
            2L, "SIGINT: an interruption, as by Ctrl-C",
            4L, "SIGILL: an illegal instruction, often from a program that was built for another kind of CPU",
            6L, "SIGABRT: the program stopped itself after an error",
            7L, "SIGBUS: a bad access to memory or to a mapped file",
            8L, "SIGFPE: an arithmetic error, such as a division by zero",
            9L, "SIGKILL: something outside the program killed it",
            11L, "SIGSEGV: the program accessed memory that is not its own",
            13L, "SIGPIPE: the program wrote to a closed pipe",
            15L, "SIGTERM: something asked the program to stop");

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
        FoundRun.Exit exit = run.exit();
        String cause;
        if (exit.signal() == COULD_NOT_OPEN_FILES) {
            cause = "It failed at its start, most likely because Slurm could not open its output file. "
                    + "Check that the folder of --output and --error exists, may be written to, and is not full.";
        } else if (exit.signal() > 0) {
            cause = "It failed: it was ended by " + signal(exit.signal()) + ".";
        } else if (exit.code() > 0) {
            cause = "It failed: its script or command ended with exit code " + exit.code() + "."
                    + usualMeaning(exit.code());
        } else {
            cause = "It failed, and the record has no exit code that says why.";
        }
        return new Explanation(cause)
                .and(failedSteps())
                .withCommand(
                        "To find its output file, and to check its nodes:",
                        command.replace("%", "%%") + " debug-script %s%s | bash",
                        "--cluster",
                        run);
    }

    private static String usualMeaning(long code) {
        if (code == 126 || code == 127) {
            return code == 127
                    ? " A shell gives that code when a command is not found."
                    : " A shell gives that code when a file cannot be executed.";
        }
        return SIGNALS.containsKey(code - SHELL_SIGNAL_BASE)
                ? " A shell gives that code when a program was ended by " + signal(code - SHELL_SIGNAL_BASE) + "."
                : "";
    }

    private static String signal(long number) {
        return "signal " + number + (SIGNALS.containsKey(number) ? " (" + SIGNALS.get(number) + ")" : "");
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
        String how = first.state().equals("TIMEOUT")
                ? " reached its own time limit"
                : first.exit().signal() > 0
                        ? " was ended by " + signal(first.exit().signal())
                        : " failed"
                                + (first.exit().code() > 0
                                        ? " with exit code " + first.exit().code()
                                        : "");
        return (completed ? "But its step " : "Its step ")
                + first.id()
                + how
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
        String usedUp = waiting.usedUpAllocations(run);
        return "Slurm stopped it after " + Cells.exactDuration(lasted)
                + (unlimited
                        ? ", though it had no time limit"
                        : ", before its time limit of " + Cells.exactDuration(run.limit()))
                + ", so a longer --time would not help. Slurm also records TIMEOUT when an allocation is used up or a reservation ends. "
                + (usedUp.isEmpty()
                        ? "The administrators can find the cause in Slurm's log."
                        : "Its allocation is used up now. " + usedUp
                                + " Ask the account's sponsor or the administrators.");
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
