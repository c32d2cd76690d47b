package org.corehours.scripts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Failure;

/**
 * Starts one command in several slots at once. The processes share this process's standard streams.
 *
 * <p>This class passes signals on to the processes. Ctrl-C signals the whole process group, so each process gets that signal twice.
 */
public final class SlotRun {
    private final List<Process> processes = new ArrayList<>();

    private SlotRun() {}

    /** Waits for all the slots, and returns the first exit status that is not zero, in the order of the slots. */
    public static int run(List<Slot> slots, List<String> command) {
        SlotRun run = new SlotRun();
        Signals signals = new Signals();
        try {
            return firstFailure(run.start(slots, command, signals));
        } finally {
            signals.release();
        }
    }

    /** This method is synchronized, so that an early signal is passed on only after every process has started. */
    private synchronized List<Process> start(List<Slot> slots, List<String> command, Signals signals) {
        signals.divertTo(this::forwardSignal);
        for (Slot slot : slots) {
            ProcessBuilder builder = new ProcessBuilder(slot.confine(command)).inheritIO();
            restoreLocale(builder.environment());
            builder.environment().putAll(slot.environment());
            try {
                processes.add(builder.start());
            } catch (IOException e) {
                processes.forEach(Process::destroy);
                throw Failure.failed("cannot start " + builder.command().get(0) + " for slot " + slot.spec(), e);
            }
        }
        return List.copyOf(processes);
    }

    private synchronized void forwardSignal(String signal) {
        Signals.send(signal, processes.stream().filter(Process::isAlive).toList());
    }

    private static int firstFailure(List<Process> started) {
        List<Integer> statuses = started.stream()
                .map(process -> process.onExit().join().exitValue())
                .toList();
        return statuses.stream().filter(status -> status != 0).findFirst().orElse(0);
    }

    /** The launcher may have set LC_ALL for Java. The command gets the value that the caller had. */
    private static void restoreLocale(Map<String, String> environment) {
        String before = System.getProperty("corehours.lc-all", "unchanged");
        if (before.isEmpty()) {
            environment.remove("LC_ALL");
        } else if (!before.equals("unchanged")) {
            environment.put("LC_ALL", before);
        }
    }
}
