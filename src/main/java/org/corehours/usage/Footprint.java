package org.corehours.usage;

/**
 * How a run used its nodes, which advice must take into account. Every run has a footprint, even if it has no
 * {@link Measurement}. A job that was killed for memory after a minute shows nothing about efficiency, but it shows how
 * much memory to ask for.
 *
 * @param heldNodeBytes the mean memory held on a node, or 0 if it is not known
 * @param peakNodeBytes the most memory in use on any one node, or an upper bound for it; 0 if none was seen
 * @param tasks how many tasks did the work, or 0 if the steps do not show it
 * @param busiestCpus how many CPUs the main steps kept busy while they ran
 * @param gpuCeiling the largest share of the GPU time that can have been busy; negative if it is not known
 * @param gpusReported whether Slurm saw any activity on the run's GPUs
 * @param stoppedAt the share of its time limit that the job had used, if it ended as TIMEOUT well before that limit; otherwise 0
 */
public record Footprint(
        Spread spread,
        double heldNodeBytes,
        double peakNodeBytes,
        boolean killedForMemory,
        long tasks,
        double busiestCpus,
        double gpuCeiling,
        boolean gpusReported,
        double stoppedAt) {

    public static final double NO_CEILING = -1;

    /** How a run's CPUs were spread over its nodes. */
    public enum Spread {
        EVEN,
        UNEVEN,
        /** The export has no node count, or the job was resized. */
        UNKNOWN
    }

    Footprint withoutGpuCeiling() {
        return gpuCeiling < 0
                ? this
                : new Footprint(
                        spread,
                        heldNodeBytes,
                        peakNodeBytes,
                        killedForMemory,
                        tasks,
                        busiestCpus,
                        NO_CEILING,
                        gpusReported,
                        stoppedAt);
    }
}
