package org.corehours.billing;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Names;
import org.corehours.records.JobIds;
import org.corehours.usage.Period;
import org.corehours.usage.Run;

/**
 * The one rule for bills. A new bill has, for its own month and for each closed month, what is owed less what has been billed. A
 * month owes its stored runs at its own terms, plus its adjustments, less its refunds.
 */
final class Drafting {
    /**
     * What is asked for.
     *
     * @param corrected the closed months that get new terms
     * @param forced the obstacles that do not postpone the settlement of a closed month
     * @param fromSums the month's usage, if it comes from the sums of a release before 2.0.0 because the store lacks its runs
     */
    record Order(
            YearMonth month, Set<YearMonth> corrected, Set<Obstacle.Kind> forced, Optional<List<BillLine>> fromSums) {}

    /** A bill, the obstacles to closing it, and the warnings about it. */
    record Draft(Bill bill, List<Obstacle> obstacles, List<String> warnings) {}

    private final Order order;
    private final Books allBooks;
    private final Books books;
    private final Today today;
    private final Facts facts;
    private final TermsMaker maker;
    private final MonthsWithoutTerms withoutTerms;
    private final SortedMap<YearMonth, MonthUse> uses = new TreeMap<>();
    private final Map<Refund, Adjustment.Job> bound = new LinkedHashMap<>();
    private final Map<Run, Refund> refunded = new LinkedHashMap<>();
    private final List<BillLine> lines = new ArrayList<>();
    private final List<Terms> newTerms = new ArrayList<>();
    private final List<Obstacle> obstacles = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Set<Refund> postponed = new HashSet<>();

    private Drafting(Order order, Books books, Today today, Facts facts) {
        this.order = order;
        this.allBooks = books;
        this.books = books.in(today.tariff().currency());
        this.today = today;
        this.facts = facts;
        this.maker = new TermsMaker(today, facts);
        this.withoutTerms = new MonthsWithoutTerms(this.books, today, facts, maker, obstacles::add);
    }

    static Draft draft(Order order, Books books, Today today, Facts facts) {
        return new Drafting(order, books, today, facts).draft();
    }

    private Draft draft() {
        List<Refund> inherited =
                allBooks.lastNumber() == 0 ? Refunds.shownBy(books, today.adjustments(), today.zone()) : List.of();
        readRuns(Stream.concat(books.refunds().stream(), inherited.stream()).toList());

        billOwnMonth();
        uses.keySet().stream().filter(month -> !month.equals(order.month())).forEach(this::settle);
        requireCreditForEachRow();
        lines.sort(Comparator.comparing((BillLine line) -> line.kind() == BillLine.Kind.CREDIT)
                .thenComparing(line -> line.kind() != BillLine.Kind.USAGE)
                .thenComparing(BillLine::forMonth));
        lines.addAll(new AmountLines(today, facts)
                .of(order.month(), Stream.concat(books.lines(), lines.stream()).toList()));
        new FundsReview(today.funds().apply(order.month()), order.month(), facts)
                .obstaclesTo(lines, allBooks)
                .forEach(obstacles::add);

        Bill.Closing closing = new Bill.Closing(
                allBooks.lastNumber() + 1,
                today.date(),
                List.copyOf(newTerms),
                Stream.concat(inherited.stream(), bound.keySet().stream()).toList());
        return new Draft(
                new Bill(order.month(), today.tariff(), Map.of(), List.copyOf(lines), Optional.of(closing)),
                List.copyOf(obstacles),
                List.copyOf(warnings));
    }

    /** A month without terms is read only if a correction or a refund may concern it. */
    private void readRuns(List<Refund> earlier) {
        List<Adjustment.Job> rows = today.adjustments().in(order.month(), Adjustment.Job.class);
        Refunds refunds = new Refunds(earlier, rows, today.names());
        Stream.concat(books.months().stream(), Stream.of(order.month()))
                .filter(month -> !lacksTerms(month)
                        || order.corrected().contains(month)
                        || !rows.isEmpty()
                        || !earlier.isEmpty())
                .forEach(month -> {
                    MonthUse use = new MonthUse(allBooks.boundsOf(month, today.zone()));
                    facts.forEachRun(use.bounds(), run -> {
                        use.add(run);
                        refunds.see(run);
                    });
                    uses.put(month, use);
                });
        bound.putAll(refunds.bind(this::notFound, warnings::add));
        refunded.putAll(refunds.refunded());
    }

    private boolean lacksTerms(YearMonth month) {
        return !month.equals(order.month()) && books.termsOf(month).isEmpty();
    }

    private Failure notFound(Adjustment.Job row) {
        Failure absent = row.row()
                .error("the store has no job " + row.id() + " that ran in " + order.month() + " or in a closed month");
        List<YearMonth> incomplete = books.months().stream()
                .filter(month -> lacksTerms(month)
                        ? facts.lacksRunsOf(month)
                        : !facts.lostDays(month).isEmpty())
                .toList();
        return incomplete.isEmpty()
                ? absent
                : Failure.refused(absent.getMessage() + ". It lacks runs of " + Names.some(incomplete)
                        + "; if the job ran then, give an amount instead");
    }

    private void billOwnMonth() {
        YearMonth month = order.month();
        MonthUse use = requireNonNull(uses.get(month));
        Terms terms = maker.first(month, use);
        List<BillLine> usage = order.fromSums().orElseGet(() -> Settlement.usage(terms, use));
        lines.addAll(usage);
        Billed billed = new Billed(month, Stream.concat(books.lines(), usage.stream()), today.names());
        if (order.fromSums().isPresent()) {
            lines.addAll(MonthsWithoutTerms.credits(billed, use, terms, Map.of(), refundedIn(month)));
        } else {
            accept(Settlement.of(terms, use, usage, billed, refundedIn(month)), Optional.empty());
        }
        new Settlement(terms, use, usage).obstaclesTo(usage).forEach(obstacles::add);
    }

    private void settle(YearMonth month) {
        MonthUse use = requireNonNull(uses.get(month));
        Optional<Terms> kept = books.termsOf(month);
        if (order.corrected().contains(month)) {
            correct(new Billed(month, books.lines(), today.names()), use, kept);
        } else if (kept.isPresent()) {
            settle(new Billed(month, books.lines(), kept.get().names()), use, kept.get());
        } else {
            Map<Run, Refund> fresh = refundedIn(month);
            fresh.values().retainAll(bound.keySet());
            lines.addAll(withoutTerms.refund(new Billed(month, books.lines(), today.names()), use, fresh));
        }
    }

    private void settle(Billed billed, MonthUse use, Terms kept) {
        YearMonth month = kept.month();
        Optional<String> loss = describeLostDays(month, kept.runs().keySet(), use)
                .or(() -> fewerRuns(kept, use)
                        .map(Obstacle::reason)
                        .findFirst()
                        .map(reason -> reason + ". If that is right, add --correct " + month + " --force history"));
        if (loss.isPresent()) {
            postpone(month, loss.get());
            return;
        }
        Terms terms;
        try {
            terms = maker.completed(kept, use.places());
        } catch (Failure inFundsFile) {
            postpone(month, inFundsFile.getMessage());
            return;
        }
        Settlement settlement = Settlement.of(terms, use, Settlement.usage(terms, use), billed, refundedIn(month));
        List<Obstacle> standing = settlement
                .obstaclesTo(settlement.lines())
                .filter(each -> !order.forced().contains(each.kind()))
                .toList();
        standing.forEach(each -> postpone(month, each.reason()));
        if (standing.isEmpty()) {
            accept(settlement, Optional.of(kept));
        }
    }

    private void correct(Billed billed, MonthUse use, Optional<Terms> kept) {
        YearMonth month = billed.month();
        describeLostDays(month, kept.map(terms -> terms.runs().keySet()).orElse(Set.of()), use)
                .ifPresent(reason -> {
                    throw Failure.refused("--correct: " + month + " cannot be corrected, because " + reason);
                });
        Terms old = kept.orElseGet(() -> withoutTerms.termsShownBy(billed, use));
        Terms terms = maker.corrected(old, use.places());
        List<BillLine> usage = Settlement.usage(terms, use);
        Settlement settlement = Settlement.of(terms, use, usage, billed, refundedIn(month));
        Stream.concat(fewerRuns(old, use), settlement.obstaclesTo(usage)).forEach(obstacles::add);
        accept(settlement, Optional.empty());
    }

    private void accept(Settlement settlement, Optional<Terms> kept) {
        lines.addAll(settlement.lines());
        if (!kept.equals(Optional.of(settlement.terms()))) {
            newTerms.add(settlement.terms());
        }
    }

    private void postpone(YearMonth month, String reason) {
        postponed.addAll(refundedIn(month).values());
        warnings.add("this bill does not settle " + month + ": " + reason);
    }

    /** If the whole store was lost, only the terms still know on which days runs started. */
    private Optional<String> describeLostDays(YearMonth month, Set<LocalDate> hadRuns, MonthUse use) {
        Stream<LocalDate> lost = Stream.concat(
                facts.lostDays(month).stream().flatMap(Period::days),
                hadRuns.stream().filter(day -> !use.runs().containsKey(day) && !facts.isRecorded(day)));
        return Optional.of(Period.joined(lost.distinct().sorted()).stream()
                        .map(Period::inDigits)
                        .toList())
                .filter(days -> !days.isEmpty())
                .map(days ->
                        "the store has lost runs from " + Names.some(days) + ". Restore archive/runs from a backup");
    }

    private static Stream<Obstacle> fewerRuns(Terms kept, MonthUse use) {
        return Obstacle.naming(
                Obstacle.Kind.HISTORY,
                kept.month(),
                "billed runs would be refunded, so make sure that the input has all jobs. The store now has fewer from ",
                kept.runs().entrySet().stream()
                        .filter(day -> use.runs().getOrDefault(day.getKey(), 0) < day.getValue())
                        .map(day -> day.getKey().toString()));
    }

    private Map<Run, Refund> refundedIn(YearMonth month) {
        Terms.Bounds bounds = requireNonNull(uses.get(month)).bounds();
        Map<Run, Refund> own = new LinkedHashMap<>(refunded);
        own.keySet().removeIf(run -> !run.touches(bounds.from(), bounds.until()));
        return own;
    }

    /** A refund in a postponed month comes with that month's settlement. */
    private void requireCreditForEachRow() {
        Set<String> credited = lines.stream()
                .filter(BillLine::isRefund)
                .map(line -> JobIds.whole(line.refundedRun()))
                .collect(Collectors.toSet());
        bound.entrySet().stream()
                .filter(each -> !postponed.contains(each.getKey()))
                .map(Map.Entry::getValue)
                .filter(row -> !credited.contains(JobIds.whole(row.id())))
                .findFirst()
                .ifPresent(row -> {
                    throw row.row().error("the job " + row.id() + " is on no bill, so there is nothing to credit");
                });
    }
}
