package org.corehours.ledger.ingest;

import org.corehours.records.store.RunTimes;

/** How many staged runs started on one day, and how far they reach. */
final class StagedDay {

    long runs;

    /** The first second after all the runs. */
    long reach;

    /** The same for the runs that have ended. */
    long lastEnd;

    void add(RunTimes times) {
        add(1, times.reach(), times.isOpen() ? 0 : times.reach());
    }

    void add(long moreRuns, long otherReach, long otherEnd) {
        runs += moreRuns;
        reach = Math.max(reach, otherReach);
        lastEnd = Math.max(lastEnd, otherEnd);
    }
}
