package org.corehours.findings;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/**
 * What one job held, and what it needed.
 *
 * @param tasks the number of tasks, or 0 if it is not known
 * @param neededCpus the CPUs needed, in whole cores; if the use was not measured, all the CPUs that the job held
 * @param gpuModel the GPU model; it is empty if the model is not recorded, or the job had several
 * @param neededGpus the GPUs needed on all nodes together
 * @param gpusFromPeak whether only a peak is known, which does not show the use of each GPU
 * @param heldNodeBytes the memory held on a node; this and {@code neededNodeBytes} are 0 if they are not known
 * @param stoppedAt see {@link Footprint#stoppedAt}
 */
record Demand(
        Footprint.Spread spread,
        long nodes,
        long tasks,
        long cpus,
        long neededCpus,
        int threadsPerCore,
        String gpuModel,
        long gpus,
        long neededGpus,
        long neededGpusOnNode,
        boolean gpusFromPeak,
        double heldNodeBytes,
        double neededNodeBytes,
        double stoppedAt) {

    static Demand of(CountedRun counted, int threadsPerCore) {
        Run run = counted.run();
        Footprint footprint = counted.footprint();
        Measurement measured = counted.measurement();
        Measurement.GpuCounts counts = measured == null ? Measurement.GpuCounts.NONE : measured.gpuCounts();
        boolean fromPeak = counts.seen() == 0 && footprint.gpuCeiling() >= 0;
        // A GPU without a figure may have been in use, on any node.
        long unseen = Math.max(0, run.gpus() - counts.seen());
        boolean memorySeen = (measured != null && measured.memory().isMeasured()) || footprint.killedForMemory();
        return new Demand(
                footprint.spread(),
                run.nodes(),
                footprint.tasks(),
                run.cpus(),
                neededCpus(counted, threadsPerCore),
                threadsPerCore,
                run.gpuModels().size() == 1
                        ? run.gpuModels().keySet().iterator().next()
                        : "",
                run.gpus(),
                fromPeak && footprint.gpuCeiling() == 0 ? 0 : unseen + counts.seen() - counts.untouched(),
                unseen + counts.mostUsedOnNode(),
                fromPeak,
                footprint.heldNodeBytes(),
                memorySeen ? neededNodeBytes(footprint) : 0,
                footprint.stoppedAt());
    }

    /** Samples can miss the spike that got a job killed. */
    static double neededNodeBytes(Footprint footprint) {
        return Math.max(footprint.peakNodeBytes(), footprint.killedForMemory() ? footprint.heldNodeBytes() : 0);
    }

    private static long neededCpus(CountedRun counted, int threadsPerCore) {
        Measurement measured = counted.measurement();
        long held = counted.run().cpus();
        if (measured == null || !measured.cpu().isMeasured()) {
            return held;
        }
        double mean = measured.cpu().used() / measured.cpu().held() * (double) held;
        // A small excess over a whole number of cores comes from a helper thread, so it does not count as a core.
        double cores = Math.max(1, Math.ceil(Math.max(mean, counted.footprint().busiestCpus()) - 0.05));
        return Math.min(held, ((long) cores) * threadsPerCore);
    }

    boolean isEven() {
        return spread == Footprint.Spread.EVEN;
    }

    static long most(List<Demand> jobs, ToLongFunction<Demand> amount) {
        return jobs.stream().mapToLong(amount).max().orElseThrow();
    }

    static long least(List<Demand> jobs, ToLongFunction<Demand> amount) {
        return jobs.stream().mapToLong(amount).min().orElseThrow();
    }

    static boolean agree(List<Demand> jobs, Function<Demand, Object> property) {
        return jobs.stream().map(property).distinct().count() == 1;
    }
}
