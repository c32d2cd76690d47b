package org.corehours.usage;

import java.util.List;
import java.util.stream.Stream;

/** A quantity that is summed over the time for which runs hold it. Totals, the history and CSV files loop over these. */
public enum Measure {
    CPU("cpu-seconds", "CPU-hours", true),
    GPU("gpu-seconds", "GPU-hours", true),
    BILLING("billing-seconds", "billing hours", true);

    private final String column;
    private final String unit;
    private final boolean grantable;

    Measure(String column, String unit, boolean grantable) {
        this.column = column;
        this.unit = unit;
        this.grantable = grantable;
    }

    /** The measures that an allocation can grant. */
    public static List<Measure> grantable() {
        return Stream.of(values()).filter(measure -> measure.grantable).toList();
    }

    /** Returns the measure's heading in CSV files. */
    public String column() {
        return column;
    }

    /** Returns the unit in which reports show the measure. */
    public String unit() {
        return unit;
    }

    /**
     * Returns the amount for a stretch of a run that lasted {@code wall} seconds, of which {@code active} seconds were
     * not suspended.
     */
    long seconds(Run run, long wall, long active) {
        // A suspended job gives up its CPUs and keeps the rest.
        return switch (this) {
            case CPU -> run.cpus() * active;
            case GPU -> run.gpus() * wall;
            case BILLING -> Math.max(0, run.billing()) * wall;
        };
    }

    /** Slurm omits a billing value below 1, so billing counts as not recorded only if no run states it. */
    boolean isStatedBy(Run run) {
        return this != BILLING || run.billing() >= 0;
    }
}
