package org.corehours.jobs;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.corehours.platform.Failure;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;

/** The states that {@code --state} chooses. If there are none, every run is chosen. */
public record States(Set<String> names) {
    /** These are the states that a run can have, each with sacct's short name for it. */
    private static final Map<String, String> BY_SHORT_NAME = Map.ofEntries(
            Map.entry("BF", "BOOT_FAIL"),
            Map.entry("CA", "CANCELLED"),
            Map.entry("CD", "COMPLETED"),
            Map.entry("DL", "DEADLINE"),
            Map.entry("F", "FAILED"),
            Map.entry("NF", "NODE_FAIL"),
            Map.entry("OOM", "OUT_OF_MEMORY"),
            Map.entry("PR", "PREEMPTED"),
            Map.entry("R", "RUNNING"),
            Map.entry("RQ", "REQUEUED"),
            Map.entry("RS", "RESIZING"),
            Map.entry("S", "SUSPENDED"),
            Map.entry("TO", "TIMEOUT"));

    /** Reads Slurm's long or short names, in any letter case. */
    public static States of(List<String> given) {
        return new States(given.stream().map(States::longName).collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    private static String longName(String given) {
        String name = given.toUpperCase(Locale.ROOT).replace('-', '_');
        if (name.equals("PENDING") || name.equals("PD")) {
            throw Failure.badInput("--state cannot be " + given + ", because the list has only jobs that have started;"
                    + " corehours jobs JOBID says why a job waits");
        }
        if (!BY_SHORT_NAME.containsKey(name) && !BY_SHORT_NAME.containsValue(name)) {
            throw Failure.badInput("--state \"" + given + "\" is not one of "
                    + String.join(", ", new TreeSet<>(BY_SHORT_NAME.values())).toLowerCase(Locale.ROOT));
        }
        return BY_SHORT_NAME.getOrDefault(name, name);
    }

    boolean areAll() {
        return names.isEmpty();
    }

    /** A FAILED run with a step that was killed for memory matches both FAILED and OUT_OF_MEMORY. */
    boolean match(Run run) {
        return match(Cells.state(run)) || (run.endState() == EndState.OUT_OF_MEMORY && names.contains("OUT_OF_MEMORY"));
    }

    boolean match(String state) {
        return areAll() || names.contains(state);
    }

    /** Returns text such as {@code " in the state FAILED or TIMEOUT"}, or nothing if every run is chosen. */
    String inWords() {
        return areAll() ? "" : " in the state " + String.join(" or ", names);
    }
}
