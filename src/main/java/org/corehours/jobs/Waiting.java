package org.corehours.jobs;

import static org.corehours.platform.Language.DATES;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.FoundRun;
import org.corehours.records.JobIds;
import org.corehours.records.text.Column;
import org.corehours.slurm.Controller;

/** Says why a job has not started. The controller is absent if the job comes from a file. */
record Waiting(Optional<Controller> controller, ZoneId zone) {
    private static final String WILL_NOT_HELP = " Waiting will not help, unless the administrators change that.";
    private static final String NODES_UNAVAILABLE =
            "Nodes that it needs are down, drained or reserved. Before a maintenance, only jobs that can end in time will start.";

    /** The keys are Slurm's reasons, or the first words of the descriptions that it gives in their place. */
    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("Priority", "Jobs with a higher priority are ahead of it. Nothing is wrong with it."),
            Map.entry(
                    "Resources", "It waits for enough CPUs, memory or GPUs to become free. Nothing is wrong with it."),
            Map.entry("Dependency", "It waits for another job, as its --dependency asks."),
            Map.entry(
                    "DependencyNeverSatisfied",
                    "It will never start, because a job that it depends on did not end as --dependency asks."),
            Map.entry("JobHeldUser", "It is held, and its owner can release it."),
            Map.entry("JobHeldAdmin", "It is held, and only an administrator can release it."),
            Map.entry("JobHoldMaxRequeue", "It is held, because it was requeued too many times."),
            Map.entry(
                    "launch_failed_requeued_held",
                    "It is held, because Slurm could not launch it on its node. Tell the administrators."),
            Map.entry("job_requeued_in_held_state", "It was requeued and held."),
            Map.entry(
                    "BeginTime",
                    "Its earliest start has not come yet. --begin sets that time, and a requeue sets it a little ahead."),
            Map.entry("JobArrayTaskLimit", "Its array already runs as many tasks at once as the % in --array allows."),
            Map.entry("Licenses", "It waits for a software licence to become free."),
            Map.entry("Reservation", "It waits for its reservation to begin, or for room in it."),
            Map.entry("ReservationDeleted", "It is held, because its reservation was deleted."),
            Map.entry("ReqNodeNotAvail", NODES_UNAVAILABLE),
            Map.entry(
                    "Nodes_required_for_job_are_DOWN",
                    "Nodes that it needs are down, drained or kept for a partition with a higher priority."),
            Map.entry("NodeDown", "A node that it needs is down."),
            Map.entry("PartitionDown", "Its partition is down, and starts no jobs for now."),
            Map.entry("PartitionInactive", "Its partition is inactive, and starts no jobs for now."),
            Map.entry("PartitionTimeLimit", "Its --time is longer than its partition allows." + WILL_NOT_HELP),
            Map.entry(
                    "PartitionNodeLimit",
                    "Its number of nodes is outside its partition's limits, or too many of those nodes are down."),
            Map.entry("PartitionConfig", "It asks for more than its partition has or allows." + WILL_NOT_HELP),
            Map.entry(
                    "MaxMemPerLimit", "It asks for more memory for each CPU or node than is allowed." + WILL_NOT_HELP),
            Map.entry("BadConstraints", "No set of nodes has what it asks for." + WILL_NOT_HELP),
            Map.entry("InvalidAccount", "Its account is not valid." + WILL_NOT_HELP),
            Map.entry("InvalidQOS", "Its QOS is not valid." + WILL_NOT_HELP),
            Map.entry("AccountNotAllowed", "Its partition does not allow its account." + WILL_NOT_HELP),
            Map.entry("QOSNotAllowed", "Its partition or account does not allow its QOS." + WILL_NOT_HELP),
            Map.entry("QOSUsageThreshold", "Its account has used too much of its fair share for this QOS."),
            Map.entry("Prolog", "The cluster is preparing its nodes."),
            Map.entry("Cleaning", "It was requeued, and Slurm is still cleaning up after its last run."));

    Explanation explain(FoundRun job) {
        Optional<Controller.QueuedJob> now = controller.flatMap(slurm -> slurm.job(
                job.cluster(),
                JobIds.whole(job.id()),
                StringUtils.defaultIfEmpty(job.get(Column.JOB_ID_RAW), job.id()),
                job.record().name(),
                zone));
        if (now.isPresent() && !now.get().state().equals("PENDING")) {
            return new Explanation("It no longer waits: Slurm's controller has it as "
                    + now.get().state() + ", and the accounting record has not caught up yet.");
        }
        String reason = now.map(Controller.QueuedJob::reason).orElse(job.get(Column.REASON));
        if (reason.isEmpty() || reason.equals("None")) {
            return now.isPresent()
                    ? new Explanation("It has not started, and the scheduler has not given a reason yet.")
                    : new Explanation("It has not started, and its record does not say why.")
                            .withCommand("The queue has the reason:", "squeue %s-j %s", "-M", job);
        }
        Explanation explanation = new Explanation("It has not started.")
                .and(inWords(reason, job))
                .and(
                        now.isPresent()
                                ? "Slurm's reason is " + reason + "."
                                : "Slurm's last recorded reason is " + reason + ", which may be out of date.")
                .and(now.map(this::outlook).orElse(""));
        return switch (reason) {
            case "JobHeldUser" -> explanation.withCommand("To release it:", "scontrol %srelease %s", "-M", job);
            case "DependencyNeverSatisfied" ->
                explanation.withCommand("To remove it:", "scancel %s--state=PENDING %s", "-M", job);
            default -> explanation;
        };
    }

    private String inWords(String reason, FoundRun job) {
        return LimitReason.parse(reason)
                .map(limit -> limit.inWords() + " "
                        + describe(limitsOf(job, limit.ofQos()).filter(limit::isAbout)))
                .orElse(WORDS.getOrDefault(StringUtils.substringBefore(reason, ','), ""));
    }

    /** Describes the allocations of a job that are used up now. The result is empty if none is, or none is known. */
    String usedUpAllocations(FoundRun job) {
        return describe(Stream.concat(limitsOf(job, false), limitsOf(job, true))
                .filter(limit ->
                        List.of("GrpTRESMins", "GrpWall").contains(limit.key()) && limit.used() >= limit.most()));
    }

    private Stream<Controller.Limit> limitsOf(FoundRun job, boolean ofQos) {
        String account = job.get(Column.ACCOUNT);
        String partition = job.get(Column.PARTITION);
        return controller.stream()
                .flatMap(slurm -> (ofQos
                                ? slurm.qosLimits(
                                        job.cluster(), job.get(Column.QOS), partition, job.get(Column.UID), account)
                                : slurm.associationLimits(job.cluster(), job.get(Column.USER), account, partition))
                        .stream());
    }

    private static String describe(Stream<Controller.Limit> limits) {
        return limits.map(LimitReason::describe).collect(Collectors.joining(" "));
    }

    private String outlook(Controller.QueuedJob job) {
        return (job.dependency().isEmpty() ? "" : "It depends on " + job.dependency() + ". ")
                + (job.expectedStart() > 0
                        ? "Slurm expects it to start at "
                                + DATES.time(Instant.ofEpochSecond(job.expectedStart())
                                        .atZone(zone)) + ", but that can change."
                        : "");
    }
}
