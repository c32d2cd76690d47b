package org.corehours.jobs;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** One of Slurm's reasons for a wait, in plain words. The reasons that name a limit are in {@link LimitReason}. */
record WaitReason(Kind kind, String words) {
    static final String WILL_NOT_HELP = "Waiting will not help, unless the administrators change that.";

    enum Kind {
        /** It is as true in one of the job's partitions as in another. */
        OF_THE_JOB,
        /** The job is held, and its owner may release it. */
        RELEASABLE,
        /** It may be true of only one of the job's partitions. */
        OF_A_PARTITION,
        /** It may be true of only one partition, in which the job will never start. */
        NEVER_IN_A_PARTITION
    }

    private static final String DELETED = "ReservationDeleted";
    private static final Pattern DELETED_BY_NAME = Pattern.compile("Reservation_.+_was_deleted");

    /** The keys are Slurm's reasons, or the first words of the descriptions that it gives in their place. */
    private static final Map<String, WaitReason> KNOWN = Map.ofEntries(
            ofJob("Priority", "Jobs with a higher priority are ahead of it. Nothing is wrong with it."),
            ofJob("Resources", "It waits for enough CPUs, memory or GPUs to become free. Nothing is wrong with it."),
            ofJob("Dependency", "It waits for another job, as its --dependency asks."),
            ofJob(
                    "DependencyNeverSatisfied",
                    "It will never start, because a job that it depends on did not end as --dependency asks."),
            ofJob("JobHeldAdmin", "It is held, and only an administrator can release it."),
            ofJob(
                    "JobHoldMaxRequeue",
                    "It is held, because it was requeued too many times. Only an administrator can release it."),
            ofJob(
                    "launch_failure_limit_exceeded_requeued_held",
                    "It is held, because Slurm failed to launch it too many times. Only an administrator can release it."),
            ofJob(
                    "BeginTime",
                    "Its earliest start has not come yet. --begin sets that time, and a requeue sets it a little ahead."),
            ofJob("JobArrayTaskLimit", "Its array already runs as many tasks at once as the % in --array allows."),
            ofJob("Licenses", "It waits for a software licence to become free."),
            ofJob("Reservation", "It waits for its reservation to begin, or for room in it."),
            ofJob("InvalidAccount", "Its account is not valid. " + WILL_NOT_HELP),
            ofJob("InvalidQOS", "Its QOS is not valid. " + WILL_NOT_HELP),
            ofJob("Prolog", "The cluster is preparing its nodes."),
            ofJob("Cleaning", "It was requeued, and Slurm is still cleaning up after its last run."),
            held("JobHeldUser", "It is held, and its owner can release it."),
            held(
                    "launch_failed_requeued_held",
                    "It is held, because Slurm could not launch it on its node. If that happens again, tell the administrators."),
            held(
                    "user_env_retrieval_failed_requeued_held",
                    "It is held, because Slurm could not load its owner's login environment on the node. Options such as --export=NONE and --get-user-env ask for that. Check that the login scripts end quickly and need no input."),
            held("job_requeued_in_held_state", "It was requeued and held."),
            held("job_requeued_in_special_exit_state", "It was requeued and held."),
            held(
                    DELETED,
                    "It is held, because its reservation was deleted. If it is released, it waits for nodes like a job without a reservation."),
            ofPartition(
                    "ReqNodeNotAvail",
                    "Nodes that it needs are down, drained or reserved. Before a maintenance, only jobs that can end in time will start."),
            ofPartition(
                    "Nodes_required_for_job_are_DOWN",
                    "Nodes that it needs are down, drained or kept for a partition with a higher priority."),
            ofPartition("NodeDown", "A node that it needs is down."),
            ofPartition("PartitionDown", "Its partition is down, and starts no jobs for now."),
            ofPartition("PartitionInactive", "Its partition is inactive, and starts no jobs for now."),
            ofPartition(
                    "PartitionNodeLimit",
                    "Its number of nodes is outside its partition's limits, or too many of those nodes are down."),
            ofPartition("QOSUsageThreshold", "Its account has used too much of its fair share for this QOS."),
            never("PartitionTimeLimit", "Its --time is longer than its partition allows."),
            never("PartitionConfig", "It asks for more than its partition has or allows."),
            never("MaxMemPerLimit", "It asks for more memory for each CPU or node than is allowed."),
            never("BadConstraints", "No set of nodes in its partition has what it asks for."),
            never("AccountNotAllowed", "Its partition does not allow its account."),
            never("QOSNotAllowed", "Its partition or account does not allow its QOS."));

    /** scontrol writes a description with underscores for its spaces. A reason that is not known has no words. */
    static WaitReason of(String reason) {
        String text = reason.replace(' ', '_');
        String key = DELETED_BY_NAME.matcher(text).matches() ? DELETED : StringUtils.substringBefore(text, ',');
        return KNOWN.getOrDefault(key, new WaitReason(Kind.OF_THE_JOB, ""));
    }

    private static Map.Entry<String, WaitReason> ofJob(String reason, String words) {
        return Map.entry(reason, new WaitReason(Kind.OF_THE_JOB, words));
    }

    private static Map.Entry<String, WaitReason> held(String reason, String words) {
        return Map.entry(reason, new WaitReason(Kind.RELEASABLE, words));
    }

    private static Map.Entry<String, WaitReason> ofPartition(String reason, String words) {
        return Map.entry(reason, new WaitReason(Kind.OF_A_PARTITION, words));
    }

    private static Map.Entry<String, WaitReason> never(String reason, String words) {
        return Map.entry(reason, new WaitReason(Kind.NEVER_IN_A_PARTITION, words));
    }
}
