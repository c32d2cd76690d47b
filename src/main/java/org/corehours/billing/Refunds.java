package org.corehours.billing;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.records.JobIds;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Binds each row that names a job to the job that it means, and finds the runs of all refunded jobs. */
final class Refunds {
    private final ClusterRules names;
    private final List<Refund> all;
    private final List<Adjustment.Job> rows;

    /** The runs that have been seen with each id that a refund or a row names. */
    private final Map<String, Set<Run>> runs = new HashMap<>();

    private final Map<String, List<SlurmJob>> jobs = new HashMap<>();
    private final Map<Run, Refund> refunded = new LinkedHashMap<>();

    Refunds(List<Refund> earlier, List<Adjustment.Job> rows, ClusterRules names) {
        this.names = names;
        this.all = earlier;
        this.rows = rows;
        Stream.concat(earlier.stream().map(Refund::id), rows.stream().map(Adjustment.Job::id))
                .forEach(id -> runs.put(JobIds.whole(id), new HashSet<>()));
    }

    /** The refunds that releases before 2.0.0 gave. Their lines name single tasks, and only the row says that it meant the array. */
    static List<Refund> shownBy(Books books, Adjustments adjustments, ZoneId zone) {
        Map<String, List<Adjustment.Job>> rowsById = books.months().stream()
                .flatMap(month -> adjustments.in(month, Adjustment.Job.class).stream())
                .collect(Collectors.groupingBy(Adjustment.Job::id));
        return books.lines()
                .filter(BillLine::isRefund)
                .map(line -> {
                    String array = JobIds.whole(line.refundedRun());
                    boolean isWhole =
                            rowsById.getOrDefault(array, List.of()).stream().anyMatch(row -> row.isCreditedBy(line));
                    Terms.Bounds month = Terms.Bounds.of(line.forMonth(), zone);
                    UsageKey key = line.key();
                    return new Refund(
                            key.cluster(),
                            key.account(),
                            isWhole ? array : line.refundedRun(),
                            month.from(),
                            month.until(),
                            line.reason());
                })
                .distinct()
                .toList();
    }

    void see(Run run) {
        Set<Run> same = runs.isEmpty() ? null : runs.get(JobIds.whole(run.id()));
        if (same != null) {
            same.add(run);
        }
    }

    /**
     * Returns the refunds of the new rows. Call it once, after every run has been seen.
     *
     * @param notFound gives the failure for a row whose job has no stored run
     */
    Map<Refund, Adjustment.Job> bind(Function<Adjustment.Job, Failure> notFound, Consumer<String> warn) {
        all.forEach(this::claimRunsOf);
        Map<Refund, Adjustment.Job> bound = new LinkedHashMap<>();
        for (Adjustment.Job row : rows) {
            List<SlurmJob> meant = jobsOf(row, notFound);
            if (meant.isEmpty()) {
                warn.accept(row.row().file() + ":" + row.row().line() + ": the job " + row.id()
                        + " has been credited already, so this row adds nothing");
            }
            for (SlurmJob job : meant) {
                Run first = job.runsOf(row.id()).get(0);
                UsageKey key = first.key();
                long end = job.runs().stream().mapToLong(Run::finish).max().orElseThrow();
                Refund refund = new Refund(key.cluster(), key.account(), row.id(), first.begin(), end, row.reason());
                claimRunsOf(refund);
                bound.put(refund, row);
            }
        }
        return bound;
    }

    /** Each refunded run, in the order in which the refunds were given. */
    Map<Run, Refund> refunded() {
        return refunded;
    }

    private void claimRunsOf(Refund refund) {
        jobsWith(refund.id()).stream()
                .filter(job -> refund.isOf(job, names))
                .flatMap(job -> job.runsOf(refund.id()).stream())
                .forEach(run -> refunded.putIfAbsent(run, refund));
    }

    private List<SlurmJob> jobsWith(String id) {
        return jobs.computeIfAbsent(
                JobIds.whole(id), whole -> SlurmJob.separate(runs.getOrDefault(whole, Set.of()), names));
    }

    /** The jobs that a row means, without those that are refunded already. */
    private List<SlurmJob> jobsOf(Adjustment.Job row, Function<Adjustment.Job, Failure> notFound) {
        List<SlurmJob> named = jobsWith(row.id()).stream()
                .filter(job -> job.runs().stream()
                        .anyMatch(run -> row.names(names.name(run.key().cluster()), run.id())))
                .toList();
        if (named.isEmpty()) {
            throw notFound.apply(row);
        }
        List<SlurmJob> own =
                named.stream().filter(job -> row.allows(keyOf(job).account())).toList();
        if (own.isEmpty()) {
            throw row.row()
                    .error("the job " + row.id() + " ran under the account "
                            + keyOf(named.get(0)).account() + ", and not under "
                            + row.account().orElseThrow());
        }
        List<String> owners = own.stream()
                .map(job -> keyOf(job).netid() + " on " + keyOf(job).cluster())
                .distinct()
                .sorted()
                .toList();
        if (owners.size() > 1) {
            throw row.row()
                    .error("several jobs have the id " + row.id() + " (of " + String.join(" and of ", owners)
                            + "); give the cluster, or an amount");
        }
        List<SlurmJob> open = own.stream()
                .filter(job -> !refunded.keySet().containsAll(job.runsOf(row.id())))
                .toList();
        if (open.size() > 1) {
            throw row.row().error(owners.get(0) + " has had several jobs with the id " + row.id() + "; give an amount");
        }
        return open;
    }

    private UsageKey keyOf(SlurmJob job) {
        return job.runs().get(0).key().in(names);
    }
}
