package org.corehours.records.store;

import org.corehours.usage.NetId;

/**
 * The words that describe a run. Each is empty if the input lacks it.
 *
 * @param cluster the cluster as Slurm's commands know it, before any alias
 * @param id the JobID, or else the JobIDRaw
 * @param rawId the JobIDRaw
 * @param jobName is never stored, because its owner chose it freely
 */
public record RunNames(
        String cluster,
        String id,
        String rawId,
        NetId user,
        String account,
        String partition,
        String qos,
        String state,
        String jobName) {

    RunNames of(NetId other) {
        return new RunNames(cluster, id, rawId, other, account, partition, qos, state, jobName);
    }

    boolean sharesAnIdWith(RunNames other) {
        return id.equals(other.id)
                || id.equals(other.rawId)
                || rawId.equals(other.id)
                || (!rawId.isEmpty() && rawId.equals(other.rawId));
    }

    /** The other record's state is taken only if it {@code gotAsFar}, so that a run which has ended is not called running. */
    RunNames completedBy(RunNames other, boolean gotAsFar) {
        return new RunNames(
                or(cluster, other.cluster),
                id.equals(other.rawId) ? other.id : id,
                or(rawId, other.rawId),
                user.equals(NetId.UNKNOWN) ? other.user : user.equals(other.user) ? user.preferredTo(other.user) : user,
                or(account, other.account),
                or(partition, other.partition),
                or(qos, other.qos),
                gotAsFar ? or(state, other.state) : state,
                or(jobName, other.jobName));
    }

    private static String or(String own, String other) {
        return own.isEmpty() ? other : own;
    }
}
