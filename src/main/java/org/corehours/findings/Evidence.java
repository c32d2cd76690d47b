package org.corehours.findings;

import org.corehours.usage.CountedRun;
import org.corehours.usage.Efficiency;
import org.corehours.usage.Measurement;

/**
 * The sums of the runs that are judged for one kind of finding, and the worst of those runs. The sums are in seconds,
 * or for memory in GB-seconds.
 */
final class Evidence {
    private static final int JOBS_NAMED = 3;

    final Efficiency use = new Efficiency();
    final Efficiency latestUse = new Efficiency();
    final WorstJobs worst = new WorstJobs(JOBS_NAMED);

    /** These fields count all the time that was held, and the part of it that was measured. */
    private long held;

    private long measured;
    private long latestHeld;
    private long latestMeasured;
    private boolean fromPeaks;

    /** Counts a run's time, whether or not it was measured. */
    void addHeld(CountedRun run, long seconds) {
        held += seconds;
        latestHeld += Math.round((double) seconds * run.inLatestMonth());
    }

    void addMeasured(CountedRun run, long seconds) {
        measured += seconds;
        latestMeasured += Math.round((double) seconds * run.inLatestMonth());
    }

    void add(CountedRun run, Measurement.Use more, double share) {
        use.add(more, share);
        if (run.inLatestMonth() > 0) {
            latestUse.add(more, share * run.inLatestMonth());
        }
    }

    void add(Evidence other) {
        use.add(other.use);
        latestUse.add(other.latestUse);
        other.worst.list().forEach(worst::offer);
        held += other.held;
        measured += other.measured;
        latestHeld += other.latestHeld;
        latestMeasured += other.latestMeasured;
    }

    void addPeaks(Evidence other) {
        add(other);
        fromPeaks = true;
    }

    boolean isFromPeaks() {
        return fromPeaks;
    }

    double lostHours() {
        return use.unused() / 3600;
    }

    /** The percentage is rounded down, so that it is under 80 whenever the share is under four fifths. */
    int measuredPercent() {
        return held == 0 ? 100 : (int) (100 * (double) measured / (double) held);
    }

    boolean ranInLatestMonth() {
        return latestHeld > 0;
    }

    /**
     * At least half of the month's time must be measured. A few good runs among many unmeasured runs do not prove an
     * improvement.
     */
    boolean canJudgeLatestMonth() {
        return latestMeasured > 0 && 2 * latestMeasured >= latestHeld;
    }
}
