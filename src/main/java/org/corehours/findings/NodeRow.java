package org.corehours.findings;

import java.util.List;

/**
 * A node that failed, or on which a job failed.
 *
 * @param failures how often the node failed; jobs that died together are one failure
 * @param jobsKilled the runs that ended in those failures
 * @param usersExpected the mean number of the tested users who would have failed on a healthy node
 * @param jobs some jobs that the node's failures killed, and some that make it a suspect
 */
record NodeRow(
        String cluster,
        String node,
        int failures,
        long jobsKilled,
        long cpuSecondsLost,
        int usersTested,
        int usersFailed,
        double usersExpected,
        boolean suspect,
        List<FailedJob> jobs) {}
