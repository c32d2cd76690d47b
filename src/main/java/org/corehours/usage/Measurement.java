package org.corehours.usage;

/**
 * What one run used of what it held: CPU-seconds, GPU-seconds and byte-seconds.
 *
 * @param peakNodeBytes the most memory in use on any one node; 0 where the source does not tell the nodes apart
 */
public record Measurement(Use cpu, Use gpu, Use memory, double peakNodeBytes, GpuCounts gpuCounts) {

    /** Clocks and samples are slightly inexact, so a ratio of use up to this value counts as 100%. */
    public static final double TOLERANCE = 1.05;

    /** No machine comes near these limits, and larger values would overflow the totals. */
    private static final double MOST_SECONDS = 1e15;

    private static final double MOST_BYTE_SECONDS = 1e22;

    /** The used and the held amount of one resource. If the held amount is 0, the resource was not measured. */
    public record Use(double used, double held) {
        public static final Use NOT_MEASURED = new Use(0, 0);

        public boolean isMeasured() {
            return held > 0;
        }

        boolean isWithin(double most) {
            return used >= 0 && used <= TOLERANCE * held && held <= most;
        }

        public Use capped() {
            return new Use(Math.min(used, held), held);
        }
    }

    /**
     * How many GPUs have a figure, how many of them showed no activity, and the highest number of active GPUs on one
     * node.
     */
    public record GpuCounts(int seen, int untouched, int mostUsedOnNode) {
        public static final GpuCounts NONE = new GpuCounts(0, 0, 0);
    }

    /**
     * Memory can peak above the request. CPU and GPU time cannot exceed what was held, so such a measurement is wrong.
     */
    boolean isPossible() {
        return cpu.isWithin(MOST_SECONDS)
                && gpu.isWithin(MOST_SECONDS)
                && memory.capped().isWithin(MOST_BYTE_SECONDS);
    }

    /** Takes a missing CPU or memory figure from another source. An impossible measurement is not used, and not hidden. */
    public Measurement completedBy(Measurement other) {
        return isPossible() && other.isPossible()
                ? new Measurement(
                        cpu.isMeasured() ? cpu : other.cpu,
                        gpu,
                        memory.isMeasured() ? memory : other.memory,
                        peakNodeBytes,
                        gpuCounts)
                : this;
    }

    Measurement capped() {
        return cpu.used <= cpu.held && gpu.used <= gpu.held
                ? this
                : new Measurement(cpu.capped(), gpu.capped(), memory, peakNodeBytes, gpuCounts);
    }

    Measurement withoutGpus() {
        return gpu.isMeasured() ? new Measurement(cpu, Use.NOT_MEASURED, memory, peakNodeBytes, GpuCounts.NONE) : this;
    }
}
