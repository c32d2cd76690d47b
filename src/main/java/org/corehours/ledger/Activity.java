package org.corehours.ledger;

import java.util.BitSet;
import org.corehours.usage.DayActivity;

/** The days of a window on which some runs were running, started or ended, counted from 0. */
final class Activity {

    final BitSet running = new BitSet();
    final BitSet starts = new BitSet();
    final BitSet ends = new BitSet();

    /** The days on which some run both began and ended. An export of other days cannot contain such a run. */
    final BitSet brief = new BitSet();

    long runs;
    long briefRuns;

    void add(int day, DayActivity activity) {
        running.set(day, running.get(day) || activity.running());
        starts.set(day, starts.get(day) || activity.started() > 0);
        ends.set(day, ends.get(day) || activity.ended());
        brief.set(day, brief.get(day) || activity.brief() > 0);
        runs += activity.started();
        briefRuns += activity.brief();
    }
}
