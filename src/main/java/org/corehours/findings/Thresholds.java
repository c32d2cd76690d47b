package org.corehours.findings;

import java.io.Serializable;

/** When waste is worth a finding. Amounts are for each month of the period. */
public record Thresholds(Idle gpus, Idle cpus, Idle memory, double freeGbPerCpu, Failed failed, Failed timeouts)
        implements Serializable {

    /** Efficiency under {@code below}, with at least {@code hours} (for memory, GB-hours) unused. */
    public record Idle(boolean enabled, double below, double hours) implements Serializable {}

    /** A share of the hours in jobs that ended badly, with at least this many lost. */
    public record Failed(boolean enabled, double above, double cpuHours, double gpuHours) implements Serializable {}
}
