package org.corehours.usage;

import java.io.Serializable;
import java.util.BitSet;

/** The days of a period on which one cluster had runs, counted from 0. */
public final class ClusterDays implements Serializable {
    public final BitSet running = new BitSet();
    public final BitSet starts = new BitSet();
    public final BitSet ends = new BitSet();

    /** The days on which some run both began and ended. An export of other days cannot contain such a run. */
    public final BitSet brief = new BitSet();

    public long runs;
    public long briefRuns;

    void add(Run run, Timeline days) {
        // If a cluster stops reporting, its last jobs appear to run for ever, so runaway jobs are ignored.
        if (run.runaway()) {
            return;
        }
        runs++;
        int first = days.stretchOf(run.begin());
        int last = days.stretchOf(Math.max(run.begin(), run.finish() - 1));
        running.set(Math.max(0, first), Math.min(days.size(), last + 1));
        if (first >= 0 && first < days.size()) {
            starts.set(first);
            if (first == last) {
                brief.set(first);
                briefRuns++;
            }
        }
        if (last >= 0 && last < days.size()) {
            ends.set(last);
        }
    }

    public void add(ClusterDays other) {
        running.or(other.running);
        starts.or(other.starts);
        ends.or(other.ends);
        runs += other.runs;
    }
}
