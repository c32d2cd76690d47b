package org.corehours.nodes;

/**
 * A job that failed on a node.
 *
 * @param slurmCluster the cluster as Slurm's commands know it; it is empty if the export lacks it
 */
public record FailedJob(String slurmCluster, String id) {
    /** A node keeps this many jobs of each kind of failure, for the debug script. */
    static final int MOST_FOR_A_NODE = 10;
}
