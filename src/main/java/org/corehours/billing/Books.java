package org.corehours.billing;

import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The closed bills, in the order in which they were closed. */
public record Books(List<Bill> bills) {
    public static final Books EMPTY = new Books(List.of());

    public Books {
        bills = bills.stream()
                .sorted(Comparator.comparingInt((Bill bill) ->
                                bill.closing().map(Bill.Closing::number).orElse(0))
                        .thenComparing(Bill::month))
                .toList();
    }

    Books with(Bill bill) {
        return new Books(Stream.concat(bills.stream(), Stream.of(bill)).toList());
    }

    /** Amounts in different currencies cannot be compared. */
    Books in(Currency currency) {
        return new Books(
                bills.stream().filter(bill -> bill.currency().equals(currency)).toList());
    }

    SortedSet<YearMonth> months() {
        return bills.stream().map(Bill::month).collect(Collectors.toCollection(TreeSet::new));
    }

    /** A month's latest terms. It has none if it was billed by a release before 2.0.0, or from the sums of one. */
    Optional<Terms> termsOf(YearMonth month) {
        return bills.stream().flatMap(bill -> bill.termsOf(month).stream()).reduce((older, newer) -> newer);
    }

    /** A month begins at the second at which the one before it ended, even if the time zone has changed since. */
    Terms.Bounds boundsOf(YearMonth month, ZoneId zone) {
        Terms.Bounds own = Terms.Bounds.of(month, zone);
        return termsOf(month)
                .map(Terms::bounds)
                .orElseGet(() -> new Terms.Bounds(
                        termsOf(month.minusMonths(1))
                                .map(before -> before.bounds().until())
                                .orElse(own.from()),
                        own.middle(),
                        termsOf(month.plusMonths(1))
                                .map(after -> after.bounds().from())
                                .orElse(own.until())));
    }

    /** The last bill that has priced the hours of a closed month. */
    Bill lastToPrice(YearMonth month) {
        return bills.stream()
                .filter(bill -> bill.month().equals(month)
                        || bill.lines().stream()
                                .anyMatch(line -> line.kind() == BillLine.Kind.CORRECTION
                                        && line.forMonth().equals(month)))
                .reduce((older, newer) -> newer)
                .orElseThrow();
    }

    Stream<BillLine> lines() {
        return bills.stream().flatMap(bill -> bill.lines().stream());
    }

    List<Refund> refunds() {
        return bills.stream()
                .flatMap(bill -> bill.closing().stream())
                .flatMap(closing -> closing.refunds().stream())
                .toList();
    }

    /** The number of the last closing. It is 0 if only releases before 2.0.0 have closed bills. */
    int lastNumber() {
        return bills.stream()
                .flatMap(bill -> bill.closing().stream())
                .mapToInt(Bill.Closing::number)
                .max()
                .orElse(0);
    }
}
