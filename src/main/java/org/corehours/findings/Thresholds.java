package org.corehours.findings;

import java.io.Serializable;

/** The limits at which waste becomes a finding. The amounts apply to each month of the period. */
public record Thresholds(Idle gpus, Idle cpus, Idle memory, double freeGbPerCpu, Failed failed, Failed timeouts)
        implements Serializable {

    /** A finding needs an efficiency under {@code below}, and at least {@code hours} (for memory, GB-hours) unused. */
    public record Idle(boolean enabled, double below, double hours) implements Serializable {}

    /**
     * A finding needs a share of at least {@code above} of the hours in jobs that ended badly, and at least
     * {@code cpuHours} or {@code gpuHours} lost.
     */
    public record Failed(boolean enabled, double above, double cpuHours, double gpuHours) implements Serializable {}
}
