package org.corehours.billing;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.records.JobIds;
import org.corehours.usage.ClusterRules;

/** The rows of the adjustments file, as they concern the bills. */
public record Adjustments(List<Adjustment> rows) {
    public static Adjustments read(Optional<Path> file, Currency currency, ClusterRules clusters, Warnings warnings) {
        return new Adjustments(file.map(path -> Adjustment.read(path, currency, clusters, warnings))
                .orElse(List.of()));
    }

    public void requireOnTimeFor(Books closed, ClusterRules names) {
        List<String> late = tooLateFor(closed, names);
        if (!late.isEmpty()) {
            throw Failure.badInput(String.join("\n", late));
        }
    }

    <T extends Adjustment> List<T> in(YearMonth month, Class<T> kind) {
        return rows.stream()
                .filter(row -> row.month().equals(month))
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** Describes each row whose month was closed without it. */
    private List<String> tooLateFor(Books closed, ClusterRules names) {
        Map<String, List<BillLine>> credits = closed.lines()
                .filter(BillLine::isRefund)
                .map(line -> line.in(names))
                .collect(Collectors.groupingBy(line -> JobIds.whole(line.refundedRun())));
        Map<String, List<Refund>> refunds =
                closed.refunds().stream().collect(Collectors.groupingBy(refund -> JobIds.whole(refund.id())));
        Predicate<Adjustment.Job> isRefunded = job ->
                credits.getOrDefault(JobIds.whole(job.id()), List.of()).stream().anyMatch(job::isCreditedBy)
                        || refunds.getOrDefault(JobIds.whole(job.id()), List.of()).stream()
                                .anyMatch(refund -> job.names(names.name(refund.cluster()), refund.id())
                                        && job.allows(refund.account()));

        List<Adjustment> late = new ArrayList<>();
        for (Bill bill : closed.bills()) {
            late.addAll(amountsMissingFrom(bill));
            in(bill.month(), Adjustment.Job.class).stream()
                    .filter(isRefunded.negate())
                    .forEach(late::add);
        }
        Set<YearMonth> months = closed.months();
        return late.stream()
                .map(row -> row.row()
                        .error("the bill for " + row.month()
                                + " was closed without this row; move it to the next month, "
                                + Stream.iterate(row.month(), month -> month.plusMonths(1))
                                        .dropWhile(months::contains)
                                        .findFirst()
                                        .orElseThrow())
                        .getMessage())
                .toList();
    }

    /** A row's reason may be reworded afterwards, so a row is recognised by its account and its amount. */
    private List<Adjustment.Amount> amountsMissingFrom(Bill bill) {
        List<List<Object>> billed = amountsOn(bill);
        return in(bill.month(), Adjustment.Amount.class).stream()
                .filter(row -> !billed.remove(
                        List.<Object>of(row.account(), row.amount().stripTrailingZeros())))
                .toList();
    }

    /** The account and the amount of each row that is on a bill. A row's lines follow each other, one for each fund. */
    private static List<List<Object>> amountsOn(Bill bill) {
        List<List<BillLine>> rows = new ArrayList<>();
        List<BillLine> current = new ArrayList<>();
        for (BillLine line : bill.lines()) {
            if (line.charge().item().equals(Adjustment.Amount.ITEM)) {
                if (current.isEmpty()
                        || current.stream()
                                .anyMatch(other -> !other.key().equals(line.key())
                                        || other.fund().equals(line.fund()))) {
                    current = new ArrayList<>();
                    rows.add(current);
                }
                current.add(line);
            }
        }
        return rows.stream()
                .map(lines -> List.<Object>of(
                        lines.get(0).key().account(),
                        BillLine.total(lines, bill.currency()).stripTrailingZeros()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Names the rows for earlier months that were never closed. Those rows are on no bill. */
    List<String> leftBehind(YearMonth month, Set<YearMonth> closed) {
        return rows.stream()
                .filter(row -> row.month().isBefore(month) && !closed.contains(row.month()))
                .map(row -> row.row().file() + ":" + row.row().line() + ": this row is on no bill yet, because "
                        + row.month() + " is not closed")
                .toList();
    }
}
