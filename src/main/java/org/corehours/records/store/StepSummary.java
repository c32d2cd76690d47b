package org.corehours.records.store;

import org.corehours.usage.Footprint;

/**
 * What the steps of a whole run add up to. See {@link Footprint} for the figures that it passes on.
 *
 * @param fetched whether sacct was asked for all the steps after the run had ended, so that it need not be asked again
 * @param count how many steps were seen
 * @param cpuSeconds the CPU time used; it is negative if it was not measured, or if steps may be missing
 * @param largestBytes the most memory in use at one time, on all nodes together; it is 0 in the same cases
 * @param spread is {@link Footprint.Spread#EVEN} unless the steps show otherwise
 * @param lasted the seconds that count against the time limit; it is 0 if those are the run's own
 */
public record StepSummary(
        boolean fetched,
        long count,
        double cpuSeconds,
        double largestBytes,
        double peakNodeBytes,
        boolean killedForMemory,
        long tasks,
        double busiestCpus,
        double gpuCeiling,
        boolean gpusReported,
        Footprint.Spread spread,
        long lasted) {

    public static final double NOT_MEASURED = -1;
    public static final StepSummary NONE = withoutSteps(false);
    public static final StepSummary NONE_IN_SLURM = withoutSteps(true);

    private static StepSummary withoutSteps(boolean fetched) {
        return new StepSummary(
                fetched, 0, NOT_MEASURED, 0, 0, false, 0, 0, Footprint.NO_CEILING, false, Footprint.Spread.EVEN, 0);
    }

    /** Whether the run is only a part of its job, as after a resize. */
    public boolean isOfLongerJob() {
        return lasted > 0;
    }

    boolean isMeasured() {
        return cpuSeconds >= 0 || largestBytes > 0;
    }

    /** The later summary wins, unless it knows less, as after a purge of steps, or would replace sacct's own with a file's. */
    StepSummary updatedBy(StepSummary later) {
        if (later.equals(NONE)) {
            return this;
        }
        boolean knowsMore = isMeasured() == later.isMeasured() ? count > later.count : isMeasured();
        StepSummary best = knowsMore || (fetched && !later.fetched && count > 0) ? this : later;
        return best.fetched || !(fetched || later.fetched) ? best : best.markedFetched();
    }

    private StepSummary markedFetched() {
        return new StepSummary(
                true,
                count,
                cpuSeconds,
                largestBytes,
                peakNodeBytes,
                killedForMemory,
                tasks,
                busiestCpus,
                gpuCeiling,
                gpusReported,
                spread,
                lasted);
    }
}
