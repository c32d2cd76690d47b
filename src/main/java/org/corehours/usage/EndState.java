package org.corehours.usage;

import java.util.Locale;

/** How a run ended. Only the states that matter to the reports are told apart. */
public enum EndState {
    /** The export has no State column. */
    UNKNOWN,
    RUNNING,
    FAILED,
    OUT_OF_MEMORY,
    /** A node failed while the job ran (NODE_FAIL), or failed to boot for it (BOOT_FAIL). */
    NODE_FAIL,
    TIMEOUT,
    /** The job went on, at another size, as another run. */
    RESIZED,
    OTHER;

    /** Reads Slurm's State, which is empty if the export lacks it. */
    public static EndState of(String state) {
        return switch (state.toUpperCase(Locale.ROOT)) {
            case "" -> UNKNOWN;
            case "RUNNING", "SUSPENDED" -> RUNNING;
            case "FAILED" -> FAILED;
            case "OUT_OF_MEMORY", "OUT_OF_ME+" -> OUT_OF_MEMORY;
            case "NODE_FAIL", "BOOT_FAIL" -> NODE_FAIL;
            case "TIMEOUT" -> TIMEOUT;
            case "RESIZING" -> RESIZED;
            default -> OTHER;
        };
    }

    public boolean isFailure() {
        return isOwnFailure() || this == NODE_FAIL;
    }

    /** Whether the run failed for a cause that the job's owner may be able to remove. */
    public boolean isOwnFailure() {
        return this == FAILED || this == OUT_OF_MEMORY;
    }
}
