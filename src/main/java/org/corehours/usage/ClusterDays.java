package org.corehours.usage;

import java.util.BitSet;

/** Collects the {@link DayActivity} of one cluster on each day of a period, counted from 0. */
final class ClusterDays {

    private final BitSet running = new BitSet();
    private final BitSet ended = new BitSet();
    private final long[] started;
    private final long[] brief;

    ClusterDays(int days) {
        this.started = new long[days];
        this.brief = new long[days];
    }

    void add(Run run, Timeline days) {
        // If a cluster stops reporting, its last jobs appear to run for ever, so runaway jobs are ignored.
        if (run.runaway()) {
            return;
        }
        int first = days.stretchOf(run.begin());
        int last = days.stretchOf(Math.max(run.begin(), run.finish() - 1));
        running.set(Math.max(0, first), Math.min(days.size(), last + 1));
        if (first >= 0 && first < days.size()) {
            started[first]++;
            brief[first] += first == last ? 1 : 0;
        }
        if (last >= 0 && last < days.size()) {
            ended.set(last);
        }
    }

    /** A day outside the period has no activity. */
    DayActivity on(int day) {
        return day < 0 || day >= started.length
                ? DayActivity.NONE
                : new DayActivity(running.get(day), started[day], ended.get(day), brief[day]);
    }
}
