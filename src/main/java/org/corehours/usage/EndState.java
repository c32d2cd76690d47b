package org.corehours.usage;

/** How a run ended. Only the states that matter to the reports are told apart. */
public enum EndState {
    /** The export has no State column. */
    UNKNOWN,
    RUNNING,
    FAILED,
    OUT_OF_MEMORY,
    NODE_FAIL,
    TIMEOUT,
    /** The job went on, at another size, as another run. */
    RESIZED,
    OTHER;

    public boolean isFailure() {
        return this == FAILED || this == OUT_OF_MEMORY || this == NODE_FAIL;
    }
}
