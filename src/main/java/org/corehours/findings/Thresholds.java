package org.corehours.findings;

/** The limits at which waste becomes a finding. The amounts apply to each month of the period. */
public record Thresholds(
        Idle gpus, Idle cpus, Idle memory, double freeGbPerCpu, Failed failed, Failed timeouts, LongLimits longLimits) {

    /** A finding needs an efficiency under {@code below}, and at least {@code hours} (for memory, GB-hours) unused. */
    record Idle(boolean enabled, double below, double hours) {}

    /**
     * A finding needs a share of at least {@code above} of the hours in jobs that ended badly, and at least
     * {@code cpuHours} or {@code gpuHours} lost.
     */
    record Failed(boolean enabled, double above, double cpuHours, double gpuHours) {}

    /**
     * A finding needs at least {@code runs} completed runs and {@code cpuHours} with one time limit, and a longest run
     * under the share {@code below} of that limit. The number of runs does not grow with the period.
     */
    record LongLimits(boolean enabled, double below, int runs, double cpuHours) {}
}
