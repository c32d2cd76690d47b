package org.corehours.records;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What exit codes and signals usually mean. {@code corehours jobs} and the debug script both take their words from here. */
public final class ExitMeanings {
    /** A shell adds this to the number of the signal that ended a program. Before Slurm 25.11, sacct subtracts it again. */
    public static final int SIGNAL_BASE = 128;

    public static final String TWO_READINGS = "Before Slurm 25.11, sacct shows these two codes as the same number.";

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

    private static final Map<Long, String> CODES = Map.of(
            126L, "A shell gives 126 when a file cannot be executed.",
            127L, "A shell gives 127 when a command is not found.",
            255L, "255 names no cause: a program gives it with exit(-1), and ssh gives it for any error of its own.");

    /** An error of Slurm's own, which kept a job or a step from starting. */
    public record LaunchError(int number, String cause, String remedy) {
        private static final String REPORT_IT = "If that happens again, tell the administrators.";
        private static final List<LaunchError> ALL = List.of(
                new LaunchError(4010, "could not write its script on the node", REPORT_IT),
                new LaunchError(4014, "could not set up its environment on the node", REPORT_IT),
                new LaunchError(4016, "could not switch to its user or group on the node", REPORT_IT),
                new LaunchError(4020, "could not start its processes on the node", REPORT_IT),
                new LaunchError(
                        4021,
                        "could not open its output file",
                        "Check that the folder of --output and --error exists, may be written to, and is not full."));

        /** Slurm stores the error where a process's status belongs, so its lowest seven bits show as a signal. */
        public static Optional<LaunchError> shownAs(long signal) {
            return ALL.stream()
                    .filter(error -> error.number % SIGNAL_BASE == signal)
                    .findFirst();
        }

        public String inWords() {
            return "failed at its start, most likely because Slurm " + cause;
        }
    }

    private ExitMeanings() {}

    /** Returns a sentence, or the empty string if the code has no usual meaning. */
    public static String ofCode(long code) {
        return SIGNALS.containsKey(code - SIGNAL_BASE)
                ? "A shell gives " + code + " when a program was ended by " + signal(code - SIGNAL_BASE) + "."
                : CODES.getOrDefault(code, "");
    }

    /** Says how a job ended whose record has this signal. It is the empty string if the signal has no usual meaning. */
    public static String ofSignal(long signal) {
        return LaunchError.shownAs(signal)
                .map(error -> "It " + error.inWords() + ". " + error.remedy())
                .orElse(SIGNALS.containsKey(signal) ? "It failed: it was ended by " + signal(signal) + "." : "");
    }

    public static String signal(long number) {
        return "signal " + number + (SIGNALS.containsKey(number) ? " (" + SIGNALS.get(number) + ")" : "");
    }
}
