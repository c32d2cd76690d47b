package org.corehours.usage;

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

    public boolean isFailure() {
        return isOwnFailure() || this == NODE_FAIL;
    }

    /** Whether the run failed for a cause that the job's owner may be able to remove. */
    public boolean isOwnFailure() {
        return this == FAILED || this == OUT_OF_MEMORY;
    }
}
