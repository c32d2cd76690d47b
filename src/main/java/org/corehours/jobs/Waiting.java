package org.corehours.jobs;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.FoundRun;
import org.corehours.records.JobIds;
import org.corehours.records.text.Column;
import org.corehours.slurm.Controller;
import org.corehours.slurm.Limit;

/** Says why a job has not started. The controller is absent if the job comes from a file. */
record Waiting(Optional<Controller> controller, ZoneId zone) {
    /** The record of a requeued job's next run may not be in the database yet. */
    boolean waitsAgain(FoundRun last) {
        return !last.isPending()
                && FoundRun.isWaiting(last.state())
                && inQueue(last).filter(job -> FoundRun.isWaiting(job.state())).isPresent();
    }

    private Optional<Controller.QueuedJob> inQueue(FoundRun job) {
        return controller.flatMap(slurm -> slurm.job(
                job.cluster(),
                JobIds.whole(job.id()),
                StringUtils.defaultIfEmpty(job.get(Column.JOB_ID_RAW), job.id()),
                job.record().name(),
                zone));
    }

    Explanation explain(FoundRun job) {
        Optional<Controller.QueuedJob> now = inQueue(job);
        if (now.isPresent() && !FoundRun.isWaiting(now.get().state())) {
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
        // The record keeps what was submitted, and the controller also knows what was changed since.
        Controller.Request request = now.map(Controller.QueuedJob::request).orElse(recorded(job, Column.REQ_TRES));
        Explanation cause = causeOf(reason, job, request);
        return new Explanation(
                        job.isPending() ? "It has not started." : "It has not started again.",
                        cause.lead(),
                        cause.lines())
                .and(cause.text())
                .and(
                        now.isPresent()
                                ? "Slurm's reason is " + reason + "."
                                : "Slurm's last recorded reason is " + reason + ", which may be out of date.")
                .and(now.map(this::outlook).orElse(""));
    }

    private Explanation causeOf(String reason, FoundRun job, Controller.Request request) {
        Optional<LimitReason> limit = LimitReason.parse(reason);
        boolean isTooLong = reason.equals("PartitionTimeLimit")
                || limit.filter(LimitReason::limitsTheTimeOfOneJob).isPresent();
        // The main scheduler judges the whole time limit, and backfill the --time-min.
        if (isTooLong && request.leastSeconds() > 0 && request.leastSeconds() < request.seconds()) {
            return new Explanation(limit.map(LimitReason::cause)
                            .orElse(WaitReason.of(reason).words()))
                    .and("But it has a --time-min of " + Cells.exactDuration(request.leastSeconds())
                            + ". If that much is allowed, Slurm can still start it with a shorter time limit.");
        }
        return limit.map(known -> ofLimit(known, job, request)).orElseGet(() -> ofOtherReason(reason, job, request));
    }

    private static Controller.Request recorded(FoundRun job, Column tres) {
        return new Controller.Request(
                job.get(Column.ACCOUNT), job.get(Column.PARTITION), job.get(Column.QOS), job.get(tres), job.limit(), 0);
    }

    private Explanation ofOtherReason(String reason, FoundRun job, Controller.Request request) {
        WaitReason known = WaitReason.of(reason);
        Explanation words = new Explanation(known.words());
        if (reason.equals("DependencyNeverSatisfied")) {
            return words.withCommand("To remove it:", "scancel %s--state=PENDING %s", "-M", job);
        }
        if (reason.equals("PartitionTimeLimit") && fitsNoPartition(job, request)) {
            return new Explanation("Its --time is longer than any of its partitions allows.")
                    .and(WaitReason.WILL_NOT_HELP);
        }
        return switch (known.kind()) {
            case OF_THE_JOB -> words;
            case RELEASABLE -> words.withCommand("To release it:", "scontrol %srelease %s", "-M", job);
            case OF_A_PARTITION -> words.and(otherChances(request));
            case NEVER_IN_A_PARTITION ->
                words.and(request.hasAlternatives() ? otherChances(request) : WaitReason.WILL_NOT_HELP);
        };
    }

    private boolean fitsNoPartition(FoundRun job, Controller.Request request) {
        return request.partitions().size() > 1
                && controller.isPresent()
                && request.partitions().stream()
                        .map(partition -> controller.get().longestTime(job.cluster(), partition))
                        .allMatch(longest -> longest > 0 && longest < request.seconds());
    }

    /** Slurm tries a job in each partition and QOS that it names, and keeps the reason of one of those tries. */
    private static String otherChances(Controller.Request request) {
        if (!request.hasAlternatives()) {
            return "";
        }
        return "But it names several "
                + (request.partitions().size() > 1 ? "partitions (" + request.partition() : "QOSes (" + request.qos())
                + "), and Slurm gives the reason for only one of them. It can still start in another, unless the same applies there.";
    }

    private Explanation ofLimit(LimitReason reason, FoundRun job, Controller.Request request) {
        Optional<JobLimits> limits = controller.map(slurm -> new JobLimits(slurm, job, request));
        Explanation cause = new Explanation(reason.cause())
                .and(LimitReason.describe(limits.map(all -> all.namedBy(reason)).orElse(List.of())));
        Optional<SafeRule> safe = reason.isAboutTotalUse() ? limits.flatMap(JobLimits::safeRule) : Optional.empty();
        if (safe.isPresent() && safe.get().tooSmall().stream().anyMatch(reason::isAbout)) {
            return withShorterTime(cause.and(safe.get().inWords()), safe.get(), job);
        }
        return cause.and(reason.isFinal() && request.hasAlternatives() ? "" : reason.outlook())
                .and(otherChances(request));
    }

    /** A change to an array or a heterogeneous job would also shorten its other parts, so these get no command. */
    private static Explanation withShorterTime(Explanation cause, SafeRule safe, FoundRun job) {
        OptionalLong fitting = safe.fittingSeconds();
        if (fitting.isEmpty()) {
            return cause;
        }
        String time = Cells.exactDuration(fitting.getAsLong());
        Explanation advice = cause.and("It fits now with a --time of " + SafeRule.inWholeUnits(fitting.getAsLong())
                + " (" + time + "), or of less if Slurm gives it more than it asks for, such as whole nodes.");
        return job.id().equals(JobIds.whole(job.id()))
                ? advice.withCommand(
                        "If it can finish in that time, lower its limit. Only an administrator can raise it again:",
                        "scontrol %supdate JobId=%s TimeLimit=" + time,
                        "-M",
                        job)
                : advice;
    }

    /** Says whether an allocation may have stopped a job before its time limit, and whom to ask. */
    String allocationsOf(FoundRun job) {
        List<Limit> allocations = controller
                .map(slurm -> new JobLimits(slurm, job, recorded(job, Column.ALLOC_TRES)).thatStopRunningJobs())
                .orElse(List.of());
        List<Limit> usedUp = allocations.stream()
                .filter(limit -> limit.used() >= limit.most())
                .toList();
        if (!usedUp.isEmpty()) {
            return "Its allocation is used up now. " + LimitReason.describe(usedUp)
                    + " Ask the account's sponsor or the administrators.";
        }
        return (allocations.isEmpty() ? "" : "Each allocation that Slurm shows for it has time left. ")
                + "The administrators can find the cause in Slurm's log.";
    }

    private String outlook(Controller.QueuedJob job) {
        return ((job.dependency().isEmpty() ? "" : "It depends on " + job.dependency() + ". ")
                        + (job.expectedStart() > 0
                                ? "Slurm expects it to start at " + Cells.time(job.expectedStart(), zone)
                                        + ", but that can change."
                                : ""))
                .strip();
    }
}
