package org.corehours.records;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/** What the steps of one run add up to. */
final class StepUsage {
    /** If the script uses less than this share of the steps' memory, it is ignored, because any headroom covers it. */
    private static final double NEGLIGIBLE = 0.05;

    private final Run run;
    private final List<JobStep> steps;
    private double cpuSeconds;

    private boolean cpuGathered;
    private boolean unfinished;
    private boolean killedForMemory;
    private boolean gpusReported;
    private long longest;
    private int launched;

    StepUsage(Run run, List<JobStep> steps) {
        this.run = run;
        this.steps = steps;
        for (JobStep step : steps) {
            cpuSeconds += step.cpuSeconds();

            cpuGathered |= step.cpuGathered();
            unfinished |= !step.finished();
            killedForMemory |= step.endState() == EndState.OUT_OF_MEMORY;
            gpusReported |= step.gpuPeak() > 0;
            longest = Math.max(longest, step.elapsed());
            launched += step.isLaunched() ? 1 : 0;
        }
    }

    double cpuSeconds() {
        return cpuSeconds;
    }

    /**
     * Returns the most memory that the steps had at one time, on all nodes together. It is 0 if an srun step has only the memory of
     * its largest task, and nothing says how many tasks it had.
     *
     * <p>Steps that run at the same time may reach their peaks at different moments, so the result can be too high.
     */
    double peakBytes() {
        boolean lacksTasks = run.cpus() > 1
                && steps.stream()
                        .anyMatch(step -> step.isLaunched()
                                && step.tasks() <= 0
                                && step.totalBytes() <= 0
                                && step.largestTaskBytes() > 0);
        return lacksTasks ? 0 : peakOf(step -> (double) step.memoryBytes());
    }

    /** Returns the seconds that the longest step lasted. */
    long longest() {
        return longest;
    }

    boolean cpuGathered() {
        return cpuGathered;
    }

    boolean anyUnfinished() {
        return unfinished;
    }

    boolean killedForMemory() {
        return killedForMemory;
    }

    boolean gpusReported() {
        return gpusReported;
    }

    /**
     * Whether a step lasted longer than the run. Such a step also belongs to another run, which the export lacks. Ten
     * minutes are allowed for cleaning up.
     */
    boolean outlastTheRun() {
        return (double) longest > Measurement.TOLERANCE * (double) (run.finish() - run.start()) + 600;
    }

    /** Whether every node gave the same number of CPUs. The script's step shows how many the first node gave. */
    boolean evenlySpread() {
        for (JobStep step : steps) {
            boolean showsFirstNode = step.role() == JobStep.Role.SCRIPT && step.cpus() > 0 && step.cpus() < run.cpus();
            if (showsFirstNode && step.cpus() * run.nodes() != run.cpus()) {
                return false;
            }
        }
        return run.cpus() % run.nodes() == 0;
    }

    /**
     * Returns an upper bound for the memory in use on one node. Overlapping steps and the script may share that node.
     */
    double peakNodeBytes(boolean even) {
        return peakOf(step -> step.nodeBytes(even, run.cpus()));
    }

    private double peakOf(ToDoubleFunction<JobStep> memory) {
        double scriptBytes = 0;
        double work = 0;
        for (JobStep step : steps) {
            double bytes = memory.applyAsDouble(step);
            scriptBytes += step.isLaunched() ? 0 : bytes;
            work = Math.max(work, step.isLaunched() ? bytes : 0);
        }
        if (launched > 1) {
            work = Math.max(work, mostAtOnce(memory));
        }
        return scriptBytes < NEGLIGIBLE * work ? work : work + scriptBytes;
    }

    private double mostAtOnce(ToDoubleFunction<JobStep> amount) {
        Map<Long, Double> changes = new TreeMap<>();
        for (JobStep step : steps) {
            if (step.isLaunched()) {
                changes.merge(step.start(), amount.applyAsDouble(step), Double::sum);
                changes.merge(step.start() + step.elapsed(), -amount.applyAsDouble(step), Double::sum);
            }
        }
        double now = 0;
        double most = 0;
        for (double change : changes.values()) {
            now += change;
            most = Math.max(most, now);
        }
        return most;
    }

    /**
     * Returns how many tasks did the work, or 0 if that is not known. Only srun's steps show it. A script is one task
     * whether it runs threads or mpirun, and one task on each of several nodes may be mpirun's daemons.
     */
    long tasks() {
        JobStep lead = null;
        for (JobStep step : steps) {
            if (step.isLaunched() && (lead == null || step.elapsed() > lead.elapsed())) {
                lead = step;
            }
        }
        if (lead == null || lead.nodes() != run.nodes() || (run.nodes() > 1 && lead.tasks() <= run.nodes())) {
            return 0;
        }
        long tasks = lead.tasks();
        double cpuOfSameSize = 0;
        for (JobStep step : steps) {
            cpuOfSameSize += step.isLaunched() && step.tasks() == tasks ? step.cpuSeconds() : 0;
        }
        boolean sideBySide = launched > 1 && mostAtOnce(step -> 1) > 1;
        double others = cpuSeconds - cpuOfSameSize;
        double trace = NodeCoverage.TRACE * (double) run.elapsed();
        boolean didTheWork = cpuSeconds < trace ? 2 * lead.elapsed() >= run.elapsed() : others <= 0.1 * cpuSeconds;
        return didTheWork && !sideBySide ? tasks : 0;
    }

    /** A step that keeps every CPU busy for a quarter of the job needs them all, though the job's mean is a quarter. */
    double busiestCpus() {
        double busiest = 0;
        double launchedCpu = 0;
        double launchedSeconds = 0;
        for (JobStep step : steps) {
            if (step.isLaunched() && step.elapsed() > 0) {
                launchedCpu += step.cpuSeconds();
                launchedSeconds += (double) step.elapsed();
                busiest = Math.max(busiest, rateIfMain(step.cpuSeconds(), (double) step.elapsed()));
            }
        }
        busiest = Math.max(busiest, rateIfMain(launchedCpu, launchedSeconds));
        return launched > 1 && launchedCpu >= 0.1 * cpuSeconds
                ? Math.max(
                        busiest,
                        mostAtOnce(step -> step.elapsed() < 60 ? 0 : step.cpuSeconds() / (double) step.elapsed()))
                : busiest;
    }

    private double rateIfMain(double used, double seconds) {
        return seconds > 0 && used >= 0.1 * cpuSeconds ? used / seconds : 0;
    }

    /**
     * Returns an upper bound for the busy share of the GPU time, by assuming that each step stayed at its peak. A step
     * that did work and has no GPU figure is assumed to have used every GPU.
     */
    double gpuCeiling() {
        double all = 100 * (double) run.gpus();
        double busy = 0;
        boolean anyFigure = false;
        for (JobStep step : steps) {
            double seconds = (double) (step.elapsed() > 0 || step.gpuPeak() <= 0 ? step.elapsed() : run.elapsed());
            boolean worked = step.isLaunched() || step.cpuSeconds() >= NodeCoverage.TRACE * seconds;
            anyFigure |= step.gpuPeak() >= 0;
            busy += seconds * (step.gpuPeak() >= 0 ? (double) step.gpuPeak() : worked ? all : 0);
        }
        return anyFigure && run.elapsed() > 0
                ? Math.min(1, busy / (all * (double) run.elapsed()))
                : Footprint.NO_CEILING;
    }
}
