package org.corehours.bills;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.billing.Tariff;
import org.corehours.host.Warnings;
import org.corehours.sacct.JobIds;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Run;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageByKind;
import org.corehours.usage.UsageKey;

/**
 * Credits jobs with what they were charged. The rule is the same for a new row, for a job that ran on into the next
 * month, and for a month that is corrected: the credit is what has been charged so far, less what has been credited.
 */
public final class JobCredits {
    /** The part of one run that lies in one half month, with the accounts that were above its account then. */
    public record Part(Run run, YearMonth month, HistoryRow row) {
        private Subject subject() {
            return new Subject(month, row.key(), Adjustment.Job.ITEM + run.id());
        }

        /** A run that had not ended was priced by the state that it had then. */
        Tariff.Use useIn(Bill bill) {
            return new Tariff.Use(row, bill.unfinished().getOrDefault(UsageByKind.nameOf(run), RunKind.of(run)));
        }
    }

    /** What one job did under one key in one month. */
    private record Subject(YearMonth month, UsageKey key, String item) {
        static Subject of(BillLine credit) {
            return new Subject(credit.forMonth(), credit.key(), credit.charge().item());
        }

        String runId() {
            return item.substring(Adjustment.Job.ITEM.length());
        }

        /** A job's id is used again after some years, but not by the same user on the same account. */
        List<Object> job(String id) {
            return List.of(key.cluster(), key.netid(), key.account(), id);
        }
    }

    private final Bill draft;
    private final Refunds refunds;
    private final Set<YearMonth> repriced;
    private final Map<Subject, List<BillLine>> credited;

    /** {@code draft} has its usage and its corrections. {@code closed} is in the order of the months. */
    public JobCredits(Bill draft, List<Bill> closed) {
        this.draft = draft;
        this.refunds =
                new Refunds(Stream.concat(closed.stream(), Stream.of(draft)).toList());
        this.repriced = draft.lines().stream().map(BillLine::forMonth).collect(Collectors.toSet());
        this.credited = closed.stream()
                .flatMap(bill -> bill.lines().stream())
                .filter(line -> line.charge().item().startsWith(Adjustment.Job.ITEM))
                .collect(Collectors.groupingBy(Subject::of, LinkedHashMap::new, Collectors.toList()));
    }

    /** The jobs whose records are needed: those of the rows, and those whose earlier credit this bill may change. */
    public SortedSet<String> idsNeededFor(List<Adjustment.Job> rows) {
        Stream<String> earlier = credited.keySet().stream()
                .filter(subject -> repriced.contains(subject.month) || repriced.contains(subject.month.plusMonths(1)))
                .map(Subject::runId);
        return Stream.concat(rows.stream().map(Adjustment.Job::id), earlier)
                .map(JobIds::whole)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** {@code parts} are those of the jobs of {@link #idsNeededFor}. */
    public List<BillLine> lines(Adjustments adjustments, List<Part> parts, Warnings warnings) {
        Map<Subject, List<Charge>> charged = new LinkedHashMap<>();
        parts.stream()
                .collect(Collectors.groupingBy(Part::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, own) -> charged.put(subject, refunds.charged(subject.month, own)));
        Map<Subject, String> reasons = continued(adjustments, charged.keySet());
        for (Adjustment.Job row : adjustments.in(draft.month(), Adjustment.Job.class)) {
            List<Subject> fresh = subjectsOf(row, charged).stream()
                    .filter(subject -> !credited.containsKey(subject) && !reasons.containsKey(subject))
                    .toList();
            if (fresh.isEmpty()) {
                warnings.add(row.row().file() + ":" + row.row().line() + ": the job " + row.id()
                        + " has been credited already, so this row adds nothing");
            }
            fresh.forEach(subject -> reasons.put(subject, row.reason()));
        }
        List<BillLine> lines = new ArrayList<>();
        reasons.forEach(
                (subject, reason) -> lines.addAll(linesOf(subject, charged.getOrDefault(subject, List.of()), reason)));
        return lines;
    }

    /**
     * The reason for each subject that this bill prices, and whose job an earlier bill has credited. If that bill's row
     * named a whole array, the tasks that have started since then belong to the job too.
     */
    private Map<Subject, String> continued(Adjustments adjustments, Set<Subject> read) {
        Map<Subject, String> reasons = new LinkedHashMap<>();
        Map<List<Object>, String> byJob = new HashMap<>();
        List<Adjustment.Job> earlierRows = adjustments.jobsBefore(draft.month());
        credited.forEach((subject, lines) -> {
            String reason = lines.get(0).reason();
            byJob.putIfAbsent(subject.job(subject.runId()), reason);
            earlierRows.stream()
                    .filter(row -> row.isCreditedBy(lines.get(0)))
                    .forEach(row -> byJob.putIfAbsent(subject.job(row.id()), reason));
            reasons.put(subject, reason);
        });
        read.forEach(subject -> Stream.of(subject.runId(), JobIds.whole(subject.runId()))
                .flatMap(id -> Stream.ofNullable(byJob.get(subject.job(id))))
                .forEach(reason -> reasons.putIfAbsent(subject, reason)));
        reasons.keySet().removeIf(subject -> !repriced.contains(subject.month));
        return reasons;
    }

    private List<Subject> subjectsOf(Adjustment.Job row, Map<Subject, List<Charge>> all) {
        List<Subject> named = all.keySet().stream()
                .filter(subject -> row.names(subject.key.cluster(), subject.runId()))
                .toList();
        if (named.isEmpty()) {
            throw row.row()
                    .error("the input has no job " + row.id() + " that ran in " + draft.month()
                            + " or in a closed month; if Slurm has purged the job, give an amount instead");
        }
        List<Subject> own = named.stream()
                .filter(subject -> row.account()
                        .map(subject.key.account()::equalsIgnoreCase)
                        .orElse(true))
                .toList();
        if (own.isEmpty()) {
            throw row.row()
                    .error("the job " + row.id() + " ran under the account "
                            + named.get(0).key.account() + ", and not under "
                            + row.account().orElseThrow());
        }
        List<String> owners = own.stream()
                .map(subject -> subject.key.netid() + " on " + subject.key.cluster())
                .distinct()
                .sorted()
                .toList();
        if (owners.size() > 1) {
            throw row.row()
                    .error("several jobs have the id " + row.id() + " (of " + String.join(" and of ", owners)
                            + "); give the cluster, or an amount");
        }
        List<Subject> charged = own.stream()
                .filter(subject -> !all.getOrDefault(subject, List.of()).isEmpty())
                .toList();
        if (charged.isEmpty()) {
            throw row.row().error("the job " + row.id() + " is on no bill, so there is nothing to credit");
        }
        return charged;
    }

    /** A job that cost nothing gets one line of 0, which shows that its row was handled. */
    private List<BillLine> linesOf(Subject subject, List<Charge> charged, String reason) {
        List<BillLine> before = credited.getOrDefault(subject, List.of());
        Map<String, BillLine> byFund = new LinkedHashMap<>();
        Stream.concat(
                        charged.stream().flatMap(charge -> refunds.take(charge, subject.item, reason)),
                        before.stream().map(BillLine::negated))
                .forEach(line -> byFund.merge(line.fund(), line, BillLine::plus));
        return byFund.values().stream()
                .filter(line -> before.isEmpty() || !line.isNothing())
                .toList();
    }
}
