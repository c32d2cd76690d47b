package org.corehours.records.store;

import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;
import org.jspecify.annotations.Nullable;

/** All that a run's record says about its use. */
public record Observation(@Nullable Measurement measurement, Footprint footprint) {

    /** A TIMEOUT was not caused by the time limit if it came below this share of it, and over this many seconds early. */
    private static final double NEAR_THE_LIMIT = 0.9;

    private static final long SECONDS_EARLY = 300;

    /** For each resource, the figure from Jobstats is preferred to Slurm's own. {@code run} is that of the record. */
    public static Observation of(RunRecord record, Run run) {
        StepSummary steps = record.steps();
        Measurement jobstats = record.jobstats();
        Measurement own = steps.isMeasured() ? fromSteps(record, run) : null;
        boolean needsGpuPeak =
                run.gpus() > 0 && (jobstats == null || !jobstats.gpu().isMeasured());
        return new Observation(
                jobstats == null ? own : own == null ? jobstats : jobstats.completedBy(own),
                new Footprint(
                        spread(record),
                        heldBytes(record) / (double) run.nodes(),
                        jobstats != null && jobstats.peakNodeBytes() > 0
                                ? jobstats.peakNodeBytes()
                                : steps.peakNodeBytes(),
                        run.endState() == EndState.OUT_OF_MEMORY || steps.killedForMemory(),
                        steps.tasks(),
                        steps.busiestCpus(),
                        own != null && needsGpuPeak ? steps.gpuCeiling() : Footprint.NO_CEILING,
                        steps.gpusReported(),
                        stoppedAt(run, lasted(record))));
    }

    /** The time limit applies to the whole job, and the last run of a resized job is only a part of it. */
    public static long lasted(RunRecord record) {
        return record.steps().lasted() > 0
                ? record.steps().lasted()
                : record.times().elapsed();
    }

    private static Footprint.Spread spread(RunRecord record) {
        Held held = record.held();
        if (held.nodes() <= 0) {
            return Footprint.Spread.UNKNOWN;
        }
        Footprint.Spread bySteps = record.steps().spread();
        return bySteps == Footprint.Spread.EVEN && held.cpus() % held.nodes() != 0 ? Footprint.Spread.UNEVEN : bySteps;
    }

    private static double stoppedAt(Run run, long lasted) {
        boolean early = run.endState() == EndState.TIMEOUT
                && run.limit() - lasted > SECONDS_EARLY
                && (double) lasted < NEAR_THE_LIMIT * (double) run.limit();
        return early ? (double) lasted / (double) run.limit() : 0;
    }

    private static double heldBytes(RunRecord record) {
        Measurement jobstats = record.jobstats();
        long bytes = record.held().memoryBytes();
        return bytes <= 0 && jobstats != null
                ? Math.max(0, jobstats.memory().held())
                        / (double) Math.max(1, record.times().elapsed())
                : (double) Math.max(0, bytes);
    }

    /**
     * The steps give no GPU use, because Slurm's {@code gres/gpuutil} is a peak and not a mean. Only the findings use it, as an
     * upper bound.
     */
    private static Measurement fromSteps(RunRecord record, Run run) {
        StepSummary steps = record.steps();
        double elapsed = (double) run.elapsed();
        long bytes = record.held().memoryBytes();
        // The advice goes by the peak on one node, and the whole job cannot have used less than that.
        double peak = Math.max(steps.largestBytes(), steps.peakNodeBytes());
        return new Measurement(
                steps.cpuSeconds() >= 0
                        ? new Measurement.Use(steps.cpuSeconds(), elapsed * (double) run.cpus())
                        : Measurement.Use.NOT_MEASURED,
                Measurement.Use.NOT_MEASURED,
                steps.largestBytes() > 0 && bytes > 0
                        ? new Measurement.Use(elapsed * peak, elapsed * (double) bytes)
                        : Measurement.Use.NOT_MEASURED,
                0,
                Measurement.GpuCounts.NONE);
    }
}
