package org.corehours.sacct;

import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;
import org.jspecify.annotations.Nullable;

/** All that a run's record and steps say about its use. */
record Observation(@Nullable Measurement measurement, Footprint footprint) {

    /** A TIMEOUT was not caused by the time limit if it came below this share of it, and over this many seconds early. */
    private static final double NEAR_THE_LIMIT = 0.9;

    private static final long SECONDS_EARLY = 300;

    /** For each resource, the figure from Jobstats is preferred to Slurm's own. */
    static Observation of(JobRecord job, RunNormaliser normaliser) {
        Run run = job.run();
        StepUsage steps = new StepUsage(run, job.steps());
        Measurement jobstats = job.jobstats();
        boolean needsGpuPeak =
                run.gpus() > 0 && (jobstats == null || !jobstats.gpu().isMeasured());
        boolean needsSteps = jobstats == null || jobstats.lacksCpuOrMemory() || needsGpuPeak;
        Measurement own = needsSteps && isComplete(job, steps, normaliser) ? fromSteps(job, steps) : null;
        boolean even = steps.evenlySpread();

        Footprint.Spread spread = even ? Footprint.Spread.EVEN : Footprint.Spread.UNEVEN;
        return new Observation(
                jobstats == null ? own : own == null ? jobstats : jobstats.completedBy(own),
                new Footprint(
                        job.nodesKnown() && job.resized() == null ? spread : Footprint.Spread.UNKNOWN,
                        heldBytes(job) / (double) run.nodes(),
                        jobstats != null && jobstats.peakNodeBytes() > 0
                                ? jobstats.peakNodeBytes()
                                : steps.peakNodeBytes(even),
                        run.endState() == EndState.OUT_OF_MEMORY || steps.killedForMemory(),
                        steps.tasks(),
                        steps.busiestCpus(),
                        own != null && needsGpuPeak && job.resized() == null
                                ? steps.gpuCeiling()
                                : Footprint.NO_CEILING,
                        steps.gpusReported(),
                        stoppedAt(job, steps)));
    }

    /** The time limit applies to the whole job, and the last run of a resized job is only a part of it. */
    static long lasted(JobRecord job, StepUsage steps) {
        ResizedJob whole = job.resized();
        return whole != null
                ? whole.finish() - whole.start()
                : steps.outlastTheRun() ? steps.longest() : job.run().elapsed();
    }

    private static double stoppedAt(JobRecord job, StepUsage steps) {
        Run run = job.run();
        long lasted = lasted(job, steps);
        boolean early = run.endState() == EndState.TIMEOUT
                && run.limit() - lasted > SECONDS_EARLY
                && (double) lasted < NEAR_THE_LIMIT * (double) run.limit();
        return early ? (double) lasted / (double) run.limit() : 0;
    }

    private static double heldBytes(JobRecord job) {
        Measurement jobstats = job.jobstats();
        return job.memoryBytes() <= 0 && jobstats != null
                ? Math.max(0, jobstats.memory().held()) / (double) job.run().elapsed()
                : (double) Math.max(0, job.memoryBytes());
    }

    /**
     * Whether the record has all its steps, with their final figures. sacct leaves out steps outside the window that it
     * is asked for, and sums TotalCPU without them.
     */
    private static boolean isComplete(JobRecord job, StepUsage steps, RunNormaliser normaliser) {
        Run run = job.run();
        ResizedJob whole = job.resized();
        if (whole != null) {
            return whole.ended() && !steps.anyUnfinished() && normaliser.encloses(whole.start(), whole.finish());
        }
        // Without a State, unfinished steps are from an earlier copy, taken while the job ran.
        return run.endState() != EndState.RUNNING
                && run.endState() != EndState.RESIZED
                && !(run.endState() == EndState.UNKNOWN && steps.anyUnfinished())
                && !steps.outlastTheRun()
                && normaliser.encloses(run.start(), run.finish());
    }

    private static @Nullable Measurement fromSteps(JobRecord job, StepUsage steps) {
        Run run = job.run();
        ResizedJob whole = job.resized();
        boolean gathered = job.totalCpuMillis() > 0 || steps.cpuGathered();
        double cpuSeconds = Math.max(steps.cpuSeconds(), (double) job.totalCpuMillis() / 1000);
        double peak = steps.largestBytes();
        if ((!gathered && peak == 0)
                || !NodeCoverage.isWhole(whole == null ? run : whole.smallest(), job.steps(), cpuSeconds)) {
            return null;
        }
        double elapsed = (double) run.elapsed();
        double held = elapsed * (double) run.cpus();
        double used = whole == null ? cpuSeconds : cpuSeconds * held / Math.max(1, whole.heldCpuSeconds());
        return new Measurement(
                gathered ? new Measurement.Use(used, held) : Measurement.Use.NOT_MEASURED,
                Measurement.Use.NOT_MEASURED,
                peak > 0 && job.memoryBytes() > 0
                        ? new Measurement.Use(elapsed * peak, elapsed * (double) job.memoryBytes())
                        : Measurement.Use.NOT_MEASURED,
                0,
                Measurement.GpuCounts.NONE);
    }
}
