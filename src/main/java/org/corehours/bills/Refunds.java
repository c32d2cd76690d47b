package org.corehours.bills;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.usage.UsageKey;

/**
 * Works out what the funds have paid for some hours on the bills. A bill rounds each line, and not each job. So the
 * refunds from one line are rounded as a running total, and a thousand short tasks get back what they cost together.
 */
final class Refunds {
    private final List<Bill> bills;
    private final Map<YearMonth, Map<UsageKey, List<BillLine>>> billed = new HashMap<>();
    private final Map<YearMonth, Bill> pricedBy = new HashMap<>();
    private final Map<List<Object>, Long> refundedSeconds = new HashMap<>();

    /** {@code bills} are in the order in which they were made. */
    Refunds(List<Bill> bills) {
        this.bills = bills;
        bills.forEach(bill -> bill.lines().stream()
                .filter(line -> line.kind() != BillLine.Kind.CREDIT)
                .forEach(line -> pricedBy.put(line.forMonth(), bill)));
    }

    /** The hours of some parts of one month, as the last bill for that month priced them, if a bill has their line. */
    List<Charge> charged(YearMonth month, List<JobCredits.Part> parts) {
        return Stream.ofNullable(pricedBy.get(month))
                .flatMap(bill ->
                        bill
                                .tariff()
                                .charge(
                                        month,
                                        parts.stream()
                                                .map(part -> part.useIn(bill))
                                                .toList())
                                .stream()
                                .map(charge -> bill.tariff().selectsByState() ? charge : atBilledRate(charge)))
                .filter(charge -> !paidFor(charge).isEmpty())
                .toList();
    }

    /**
     * A bill's rates do not give the price of a line that kept a stored price, or whose account has moved in the tree since.
     * Unless a rate selects by state, all jobs of one key and QOS have the same price, so their line tells it.
     */
    private Charge atBilledRate(Charge charge) {
        List<Charge> alike = billedTo(charge)
                .map(BillLine::charge)
                .filter(line -> line.item().equals(charge.item()) && line.qos().equals(charge.qos()))
                .toList();
        return alike.stream().map(Refunds::lineOf).distinct().count() == 1
                ? charge.at(alike.get(0).rate())
                : charge;
    }

    /** Credits one of the {@link #charged} hours to the funds that paid. The lines of each fund must be added up. */
    Stream<BillLine> take(Charge charge, String item, String reason) {
        long seconds = charge.seconds().orElse(0);
        long total = refundedSeconds.merge(lineOf(charge), seconds, Long::sum);
        return Stream.concat(
                creditFor(charge, total, item, reason),
                creditFor(charge, total - seconds, item, reason).map(BillLine::negated));
    }

    /** The credit for the first seconds of a line is never more than its funds paid for the whole line. */
    private Stream<BillLine> creditFor(Charge charge, long seconds, String item, String reason) {
        List<BillLine> paid = paidFor(charge);
        BigDecimal whole = BillLine.total(paid, charge.currency());
        boolean isWholeLine =
                seconds >= paid.stream().mapToLong(Refunds::secondsOf).sum();
        BigDecimal amount = isWholeLine
                ? whole
                : charge.lasting(OptionalLong.of(seconds)).amount().orElse(BigDecimal.ZERO);
        List<BillLine.Share> shares = paid.stream()
                .map(line -> new BillLine.Share(
                        line.fund(),
                        isWholeLine && whole.signum() > 0
                                ? line.amount().orElseThrow()
                                : BigDecimal.valueOf(secondsOf(line))))
                .toList();
        String sponsor = paid.get(0).sponsor();
        return BillLine.credit(charge.month(), charge.key(), item, sponsor, amount.negate(), charge.currency(), reason)
                .sharedOut(shares)
                .stream();
    }

    /** Each fund's part of the line that holds these hours. */
    private List<BillLine> paidFor(Charge charge) {
        return billedTo(charge)
                .filter(line -> lineOf(line.charge()).equals(lineOf(charge)))
                .toList();
    }

    /** The lines that have hours of this charge's month and key. */
    private Stream<BillLine> billedTo(Charge charge) {
        return billed.computeIfAbsent(charge.month(), this::billedFor).getOrDefault(charge.key(), List.of()).stream()
                .filter(line -> secondsOf(line) > 0);
    }

    private Map<UsageKey, List<BillLine>> billedFor(YearMonth month) {
        List<BillLine> all =
                bills.stream().flatMap(bill -> bill.lines().stream()).toList();
        return new Billed(month, all).lines().stream().collect(Collectors.groupingBy(BillLine::key));
    }

    private static List<Object> lineOf(Charge charge) {
        return List.of(
                charge.month(),
                charge.key(),
                charge.item(),
                charge.qos(),
                charge.rate().map(BigDecimal::stripTrailingZeros));
    }

    private static long secondsOf(BillLine line) {
        return line.charge().seconds().orElse(0);
    }
}
