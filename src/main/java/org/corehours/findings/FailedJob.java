package org.corehours.findings;

/**
 * A job that failed on a node.
 *
 * @param slurmCluster the cluster as Slurm's commands know it; it is empty if the export lacks it
 */
record FailedJob(String slurmCluster, String id) {
    /** A node keeps this many jobs of each kind of failure, for the debug script. */
    static final int MOST_FOR_A_NODE = 10;
}
