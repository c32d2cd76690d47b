package org.corehours.billing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.UsageKey;

/**
 * One fund's part of a charge, a credit or a correction.
 *
 * @param charge says whose hours these are, and in which month they were used
 * @param sponsor a NetID, an account that has no sponsor, or nothing
 * @param amount is empty if the hours have no price; after sharing, it can differ from hours times rate by a cent
 */
public record BillLine(
        Charge charge, String sponsor, String fund, Kind kind, Optional<BigDecimal> amount, String reason) {
    public enum Kind {
        USAGE,
        /** A row of the adjustments file, which may also add to the bill. */
        CREDIT,
        CORRECTION;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A fund and its weight among the funds that share a line. */
    public record Share(String fund, BigDecimal weight) {}

    /** A line for the whole charge, which has no fund until it is {@link #sharedOut}. */
    static BillLine usage(Charge charge, String sponsor) {
        return new BillLine(charge, sponsor, "", Kind.USAGE, charge.amount(), "");
    }

    /** A credit has no hours and no rate. It has no fund until it is {@link #sharedOut}. */
    static BillLine credit(
            YearMonth forMonth,
            UsageKey key,
            String item,
            String sponsor,
            BigDecimal amount,
            Currency currency,
            String reason) {
        Charge subject =
                new Charge(forMonth, key, Affiliation.NONE, item, OptionalLong.empty(), Optional.empty(), currency, "");
        return new BillLine(
                subject,
                sponsor,
                "",
                Kind.CREDIT,
                Optional.of(amount.setScale(currency.getDefaultFractionDigits())),
                reason);
    }

    YearMonth forMonth() {
        return charge.month();
    }

    public UsageKey key() {
        return charge.key();
    }

    /** Divides the line's cents and its seconds among some funds. */
    List<BillLine> sharedOut(List<Share> shares) {
        List<BigDecimal> weights = shares.stream().map(Share::weight).toList();
        List<BigInteger> seconds =
                LargestRemainder.share(BigInteger.valueOf(charge.seconds().orElse(0)), weights);
        List<BigInteger> cents =
                LargestRemainder.share(amount.orElse(BigDecimal.ZERO).unscaledValue(), weights);
        return IntStream.range(0, shares.size())
                .mapToObj(at -> new BillLine(
                        charge.seconds().isEmpty()
                                ? charge
                                : charge.lasting(OptionalLong.of(seconds.get(at).longValueExact())),
                        sponsor,
                        shares.get(at).fund(),
                        kind,
                        amount.map(whole -> new BigDecimal(cents.get(at), whole.scale())),
                        reason))
                .toList();
    }

    /** The seconds of the line. They are 0 for a credit, and if they are not recorded. */
    long seconds() {
        return charge.seconds().orElse(0);
    }

    boolean isRefund() {
        return charge.item().startsWith(Adjustment.Job.ITEM);
    }

    /** The id of the run that a refund is for. */
    String refundedRun() {
        return StringUtils.substringAfter(charge.item(), Adjustment.Job.ITEM);
    }

    BillLine paidBy(String other) {
        return new BillLine(charge, sponsor, other, kind, amount, reason);
    }

    BillLine negated() {
        return new BillLine(
                charge.lasting(charge.seconds().stream().map(Math::negateExact).findFirst()),
                sponsor,
                fund,
                kind,
                amount.map(BigDecimal::negate),
                reason);
    }

    /** Adds the hours and the amount of a line that has the same rate. */
    BillLine plus(BillLine other) {
        return new BillLine(
                charge.plus(other.charge),
                sponsor,
                fund,
                kind,
                amount.flatMap(own -> other.amount.map(own::add)),
                reason);
    }

    BillLine as(Kind other, String why) {
        return new BillLine(charge, sponsor, fund, other, amount, why);
    }

    boolean isNothing() {
        return charge.seconds().orElse(0) == 0 && amount.orElse(BigDecimal.ZERO).signum() == 0;
    }

    /** The same line, with its cluster under the name that the reports use today. */
    BillLine in(ClusterRules clusters) {
        return key().cluster().isEmpty() ? this : about(charge.of(key().in(clusters), charge.affiliation()));
    }

    /** The same line for the same hours under another name. */
    BillLine about(Charge same) {
        return new BillLine(same, sponsor, fund, kind, amount, reason);
    }

    /** Adds up the lines that have an amount. */
    public static BigDecimal total(Collection<BillLine> lines, Currency currency) {
        return lines.stream()
                .flatMap(line -> line.amount.stream())
                .reduce(BigDecimal.ZERO.setScale(currency.getDefaultFractionDigits()), BigDecimal::add);
    }
}
