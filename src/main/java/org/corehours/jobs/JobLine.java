package org.corehours.jobs;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Run;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageKey;

/** One line of the table: a run, or all runs of an array. */
final class JobLine {
    private static final int TIMEOUT_SEVERITY = 3;

    static final Comparator<JobLine> OLDEST_FIRST = Comparator.comparingLong(JobLine::started)
            .thenComparing(line -> line.key.cluster())
            .thenComparingInt(line -> line.longest.id().length())
            .thenComparing(line -> line.longest.id());

    private static final Comparator<Run> BY_LENGTH =
            Comparator.comparingLong(Run::elapsed).thenComparingLong(Run::limit);

    /**
     * Among failures and timeouts, the commonest state ranks highest, so that one rare failure does not hide forty
     * others.
     */
    private static final Comparator<StateCount> BY_SEVERITY = Comparator.<StateCount>comparingInt(
                    state -> Math.min(severity(state.first()), TIMEOUT_SEVERITY))
            .thenComparingLong(StateCount::count)
            .thenComparingInt(state -> severity(state.first()))
            .thenComparing(state -> Cells.state(state.first()));

    /** Counts the tasks that have the same state, and keeps the last run of one of them. */
    private record StateCount(Run first, long count) {}

    private final Totals totals = new Totals();
    private final UsageKey key;

    private final int tasks;
    private Run longest;
    private final Map<String, StateCount> states = new HashMap<>(2);
    private long started;
    private long longestWait;
    private boolean severalPartitions;
    private boolean severalAccounts;
    private boolean heldGpus;

    /** @param runs one run, or all runs of one array, in the order in which they were submitted */
    JobLine(List<CountedRun> runs) {
        CountedRun first = runs.get(0);
        key = first.key();
        longest = first.run();
        started = first.run().begin();
        longestWait = first.run().waited();
        Map<String, Run> lastRuns = new HashMap<>();
        for (CountedRun counted : runs) {
            add(counted);
            lastRuns.merge(
                    counted.run().id(), counted.run(), (known, next) -> next.finish() >= known.finish() ? next : known);
        }
        tasks = lastRuns.size();
        lastRuns.values()
                .forEach(run -> states.merge(
                        Cells.state(run),
                        new StateCount(run, 1),
                        (known, one) -> new StateCount(known.first(), known.count() + 1)));
    }

    /** Returns the id of the run's array, such as 123 for the task 123_4. */
    static Optional<String> arrayOf(Run run) {
        int task = run.id().indexOf('_');
        return task < 0 ? Optional.empty() : Optional.of(run.id().substring(0, task));
    }

    private void add(CountedRun counted) {
        Run run = counted.run();
        totals.add(counted);
        heldGpus |= run.gpus() > 0;
        started = Math.min(started, run.begin());
        longestWait = Math.max(longestWait, run.waited());
        longest = BY_LENGTH.compare(run, longest) > 0 ? run : longest;
        severalPartitions |= !counted.key().partition().equals(key.partition());
        severalAccounts |= !counted.key().account().equals(key.account());
    }

    private StateCount worst() {
        return Collections.max(states.values(), BY_SEVERITY);
    }

    private static int severity(Run run) {
        return switch (run.endState()) {
            case FAILED, OUT_OF_MEMORY, NODE_FAIL -> TIMEOUT_SEVERITY + 1;
            case TIMEOUT -> TIMEOUT_SEVERITY;
            case RUNNING -> 2;
            case RESIZED, OTHER, UNKNOWN -> Cells.state(run).equals("COMPLETED") ? 0 : 1;
        };
    }

    boolean isArray() {
        return tasks > 1;
    }

    String id() {
        return tasks == 1 ? longest.id() : arrayOf(longest).orElseThrow() + "_*";
    }

    /** For an array, returns the state that matters most, and how many of the array's tasks ended in it. */
    String state() {
        StateCount worst = worst();
        String name = StringUtils.defaultIfEmpty(Cells.state(worst.first()), Cells.UNKNOWN);
        return tasks == 1 ? name : (worst.count() == tasks ? "" : worst.count() + "/") + tasks + " " + name;
    }

    Screen.Ink stateInk() {
        return switch (worst().first().endState()) {
            case FAILED, OUT_OF_MEMORY, NODE_FAIL -> Screen.Ink.RED;
            case TIMEOUT -> Screen.Ink.YELLOW;
            case RUNNING -> Screen.Ink.GREEN;
            case RESIZED, OTHER, UNKNOWN -> Screen.Ink.PLAIN;
        };
    }

    String user() {
        return key.netid().toString();
    }

    String cluster() {
        return key.cluster();
    }

    String partition() {
        return severalPartitions ? "(several)" : key.partition();
    }

    String account() {
        return severalAccounts ? "(several)" : key.account();
    }

    long started() {
        return started;
    }

    long longestWait() {
        return longestWait;
    }

    Run longest() {
        return longest;
    }

    boolean heldGpus() {
        return heldGpus;
    }

    Totals totals() {
        return totals;
    }
}
