package org.corehours.bills;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.Charge;
import org.corehours.billing.Tariff;
import org.corehours.host.Warnings;
import org.corehours.usage.UsageKey;

/**
 * Credits jobs with what they were charged. The rule is the same for a new row, for a job that ran on into the next
 * month, and for a month that is corrected: the credit is what has been charged so far, less what has been credited.
 */
public final class JobCredits {
    /** The part of one run that lies in one half month, with the accounts that were above its account then. */
    public record Part(String runId, YearMonth month, Tariff.Use use) {
        UsageKey key() {
            return use.row().key();
        }
    }

    /** What one job did under one key in one month. */
    private record Subject(YearMonth month, UsageKey key, String item) {
        static Subject of(BillLine credit) {
            return new Subject(credit.forMonth(), credit.key(), credit.charge().item());
        }

        /** A job's id is used again after some years, but not by the same user on the same account. */
        List<Object> job() {
            return List.of(key.cluster(), key.netid(), key.account(), item);
        }
    }

    private final Bill draft;
    private final List<Bill> bills;
    private final Set<YearMonth> repriced;
    private final List<BillLine> credited;
    private final Map<YearMonth, Map<UsageKey, List<BillLine>>> billed = new HashMap<>();

    /** {@code draft} has its usage and its corrections. {@code closed} is in the order of the months. */
    public JobCredits(Bill draft, List<Bill> closed) {
        this.draft = draft;
        this.bills = Stream.concat(closed.stream(), Stream.of(draft)).toList();
        this.repriced = draft.lines().stream().map(BillLine::forMonth).collect(Collectors.toSet());
        this.credited = closed.stream()
                .flatMap(bill -> bill.lines().stream())
                .filter(line -> line.charge().item().startsWith(Adjustment.Job.ITEM))
                .toList();
    }

    /** The jobs whose records are needed: those of the rows, and those whose earlier credit this bill may change. */
    public SortedSet<String> idsNeededFor(List<Adjustment.Job> rows) {
        Stream<String> earlier = credited.stream()
                .filter(line -> repriced.contains(line.forMonth())
                        || repriced.contains(line.forMonth().plusMonths(1)))
                .map(line -> line.charge().item().substring(Adjustment.Job.ITEM.length()));
        return Stream.concat(rows.stream().map(Adjustment.Job::id), earlier)
                .map(JobCredits::wholeJobOf)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The id of the array, or of the heterogeneous job, that a run belongs to. */
    public static String wholeJobOf(String runId) {
        return StringUtils.substringBefore(runId.replace('+', '_'), '_');
    }

    /** {@code parts} are those of the jobs of {@link #idsNeededFor}. */
    public List<BillLine> lines(List<Adjustment.Job> rows, List<Part> parts, Warnings warnings) {
        Map<Subject, List<Tariff.Use>> uses = new LinkedHashMap<>();
        parts.forEach(part -> uses.computeIfAbsent(
                        new Subject(part.month(), part.key(), Adjustment.Job.ITEM + part.runId()),
                        absent -> new ArrayList<>())
                .add(part.use()));
        Map<Subject, String> reasons = new LinkedHashMap<>();
        Map<List<Object>, String> earlier = new HashMap<>();
        for (BillLine line : credited) {
            earlier.putIfAbsent(Subject.of(line).job(), line.reason());
            if (repriced.contains(line.forMonth())) {
                reasons.putIfAbsent(Subject.of(line), line.reason());
            }
        }
        uses.keySet().stream()
                .filter(subject -> repriced.contains(subject.month))
                .forEach(subject -> Optional.ofNullable(earlier.get(subject.job()))
                        .ifPresent(reason -> reasons.putIfAbsent(subject, reason)));
        for (Adjustment.Job row : rows) {
            List<Subject> fresh = subjectsOf(row, uses.keySet()).stream()
                    .filter(subject -> !earlier.containsKey(subject.job()) && !reasons.containsKey(subject))
                    .toList();
            if (fresh.isEmpty()) {
                warnings.add(row.row().file() + ":" + row.row().line() + ": the job " + row.id()
                        + " has been credited already, so this row adds nothing");
            }
            fresh.forEach(subject -> reasons.put(subject, row.reason()));
        }
        return reasons.entrySet().stream()
                .flatMap(each -> linesOf(each.getKey(), uses.getOrDefault(each.getKey(), List.of()), each.getValue()))
                .toList();
    }

    private List<Subject> subjectsOf(Adjustment.Job row, Set<Subject> all) {
        List<Subject> named = all.stream()
                .filter(subject ->
                        row.names(subject.key.cluster(), subject.item.substring(Adjustment.Job.ITEM.length())))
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
        List<Subject> charged =
                own.stream().filter(subject -> !billedTo(subject).isEmpty()).toList();
        if (charged.isEmpty()) {
            throw row.row().error("the job " + row.id() + " is on no bill, so there is nothing to credit");
        }
        return charged;
    }

    /** A job that cost nothing gets one line of 0, which shows that its row was handled. */
    private Stream<BillLine> linesOf(Subject subject, List<Tariff.Use> uses, String reason) {
        List<BillLine> before = credited.stream()
                .filter(line -> Subject.of(line).equals(subject))
                .toList();
        Stream<BillLine> due = billedTo(subject).isEmpty()
                ? Stream.empty()
                : tariffOf(subject.month).charge(subject.month, uses).stream()
                        .flatMap(charge -> creditFor(charge, subject, reason));
        Map<String, BillLine> byFund = new LinkedHashMap<>();
        Stream.concat(due, before.stream().map(BillLine::negated))
                .forEach(line -> byFund.merge(line.fund(), line, BillLine::plus));
        return byFund.values().stream().filter(line -> before.isEmpty() || !line.isNothing());
    }

    /** The credit goes to the funds that paid for the job's line, and is never more than they paid for that line. */
    private Stream<BillLine> creditFor(Charge charge, Subject subject, String reason) {
        List<BillLine> paid = billedTo(subject).stream()
                .filter(line -> line.charge().item().equals(charge.item())
                        && line.charge().qos().equals(charge.qos())
                        && line.charge()
                                .rate()
                                .map(BigDecimal::stripTrailingZeros)
                                .equals(charge.rate().map(BigDecimal::stripTrailingZeros))
                        && line.charge().seconds().orElse(0) > 0)
                .toList();
        if (paid.isEmpty()) {
            return Stream.empty();
        }
        boolean isWholeLine = charge.seconds().orElse(0)
                >= paid.stream()
                        .mapToLong(line -> line.charge().seconds().orElseThrow())
                        .sum();
        BigDecimal amount = isWholeLine
                ? BillLine.total(paid, draft.currency())
                : charge.amount().orElse(BigDecimal.ZERO);
        boolean byAmount = isWholeLine && amount.signum() > 0;
        return BillLine.credit(
                subject.month,
                subject.key,
                subject.item,
                paid.get(0).sponsor(),
                amount.negate(),
                draft.currency(),
                reason)
                .sharedOut(paid.stream()
                        .map(line -> new BillLine.Share(
                                line.fund(),
                                byAmount
                                        ? line.amount().orElseThrow()
                                        : BigDecimal.valueOf(
                                                line.charge().seconds().orElseThrow())))
                        .toList())
                .stream();
    }

    private List<BillLine> billedTo(Subject subject) {
        return billed.computeIfAbsent(
                        subject.month,
                        month -> new Billed(
                                        month,
                                        bills.stream()
                                                .flatMap(bill -> bill.lines().stream())
                                                .toList())
                                .lines().stream().collect(Collectors.groupingBy(BillLine::key)))
                .getOrDefault(subject.key, List.of());
    }

    /** The rates of the last bill that priced hours of this month. */
    private Tariff tariffOf(YearMonth month) {
        return bills.stream()
                .filter(bill -> bill.lines().stream()
                        .anyMatch(line -> line.forMonth().equals(month) && line.kind() != BillLine.Kind.CREDIT))
                .reduce((older, newer) -> newer)
                .orElseThrow()
                .tariff();
    }
}
