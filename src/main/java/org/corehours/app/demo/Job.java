package org.corehours.app.demo;

import java.util.List;

/**
 * One invented run. Its times are in seconds since 1970.
 *
 * @param id the JobID as sacct prints it, such as {@code 1200_3} for a task of an array
 * @param number the JobIDRaw
 * @param failedNode the node whose failure ended the run, or else empty
 */
record Job(
        String id, int number, Batch batch, List<String> nodes, long start, long end, State state, String failedNode) {
    enum State {
        COMPLETED,
        FAILED,
        TIMEOUT,
        NODE_FAIL,
        RUNNING
    }

    Habit habit() {
        return batch.habit();
    }

    long elapsed() {
        return end - start;
    }
}
