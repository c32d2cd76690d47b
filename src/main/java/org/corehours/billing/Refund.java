package org.corehours.billing;

import org.corehours.records.JobIds;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.UsageKey;

/**
 * A job that is free on every bill. Slurm uses an id again, so the job is the one that had this id at some time from {@code from}
 * to {@code until}.
 *
 * @param id stands for all tasks if it is an array's, and for all components if it is a heterogeneous job's
 */
record Refund(String cluster, String account, String id, long from, long until, String reason) {
    static boolean means(String id, String runId) {
        return runId.equals(id) || JobIds.whole(runId).equals(id);
    }

    /** The job's owner plays no part, because sacctmgr can rename a user, and their old jobs then have the new name. */
    boolean isOf(SlurmJob job, ClusterRules names) {
        UsageKey key = job.runs().get(0).key();
        return names.name(cluster).equalsIgnoreCase(names.name(key.cluster()))
                && account.equals(key.account())
                && job.runs().stream().anyMatch(run -> SlurmJob.submitOf(run) <= until && run.finish() >= from);
    }
}
