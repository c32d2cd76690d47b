package org.corehours.findings;

import java.util.List;
import java.util.Optional;
import org.corehours.usage.Run;

/**
 * Decides which node's failure ended a run.
 *
 * <p>If a partition is deleted while jobs run in it, Slurm ends those jobs as NODE_FAIL. Their nodes are then blamed too.
 */
public final class Blame {
    private Blame() {}

    /** The run must have ended in a node failure. The result is empty if its record does not show which node failed. */
    public static Optional<String> nodeOf(Run run) {
        Optional<String> named = HostList.onlyNode(run.placement().failedNode());
        if (isPartOfAJob(run)) {
            return named;
        }
        // Slurm can keep FailedNode when it requeues a job, so a later run can name a node that it never had.
        return named.filter(node -> {
                    List<String> held = HostList.expand(run.placement().nodeList());
                    return held.isEmpty() || held.contains(node);
                })
                .or(() -> HostList.onlyNode(run.placement().nodeList()));
    }

    /** If one node of a heterogeneous job fails, Slurm ends all its parts as NODE_FAIL, also those on healthy nodes. */
    public static boolean isPartOfAJob(Run run) {
        return run.id().contains("+");
    }
}
