package org.corehours.records;

import org.corehours.records.store.StepSummary;
import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.Run;
import org.jspecify.annotations.Nullable;

/** Reduces a run's steps to the few figures that are stored. */
final class StepReduction {

    private final JobRecord job;
    private final Run run;
    private final StepWindow window;
    private final StepUsage steps;
    private final @Nullable ResizedJob whole;

    StepReduction(JobRecord job, Run run, StepWindow window) {
        this.job = job;
        this.run = run;
        this.window = window;
        this.steps = new StepUsage(run, job.steps());
        this.whole = job.resized();
    }

    StepSummary summary(boolean fetched) {
        double cpuSeconds = Math.max(steps.cpuSeconds(), (double) job.totalCpuMillis() / 1000);
        boolean isMeasured =
                isComplete() && NodeCoverage.isWhole(whole == null ? run : whole.smallest(), job.steps(), cpuSeconds);
        boolean hasCpuTime = isMeasured && (job.totalCpuMillis() > 0 || steps.cpuGathered());
        boolean even = steps.evenlySpread();
        Footprint.Spread spread = even ? Footprint.Spread.EVEN : Footprint.Spread.UNEVEN;
        return new StepSummary(
                fetched,
                job.steps().size(),
                hasCpuTime ? ownShareOf(cpuSeconds) : StepSummary.NOT_MEASURED,
                isMeasured ? steps.peakBytes() : 0,
                steps.peakNodeBytes(even),
                steps.killedForMemory(),
                steps.tasks(),
                steps.busiestCpus(),
                isMeasured && whole == null && run.gpus() > 0 ? steps.gpuCeiling() : Footprint.NO_CEILING,
                steps.gpusReported(),
                whole == null ? spread : Footprint.Spread.UNKNOWN,
                lasted());
    }

    /** Whether the record has all its steps, with their final figures. */
    private boolean isComplete() {
        if (whole != null) {
            return whole.ended() && !steps.anyUnfinished() && window.encloses(whole.start(), whole.finish());
        }
        // Without a State, unfinished steps are from an earlier copy, taken while the job ran.
        return run.endState() != EndState.RUNNING
                && !(run.endState() == EndState.UNKNOWN && steps.anyUnfinished())
                && !steps.outlastTheRun()
                && window.encloses(run.start(), run.finish());
    }

    /** The runs of a resized job share its CPU time as they share the CPU time that it held. */
    private double ownShareOf(double cpuSeconds) {
        double held = (double) run.elapsed() * (double) run.cpus();
        return whole == null ? cpuSeconds : cpuSeconds * held / Math.max(1, whole.heldCpuSeconds());
    }

    private long lasted() {
        if (whole != null) {
            return whole.finish() - whole.start();
        }
        return steps.outlastTheRun() ? steps.longest() : 0;
    }
}
