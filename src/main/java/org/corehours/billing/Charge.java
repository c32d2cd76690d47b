package org.corehours.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Currency;
import java.util.Optional;
import java.util.OptionalLong;
import org.corehours.usage.Affiliation;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * One line of a bill.
 *
 * @param item {@code cpu}, {@code gpu}, {@code gpu:MODEL} or {@code billing}
 * @param seconds the time used; it is empty if the export does not record it
 * @param rate the price of an hour; it is empty if no rate gives one
 */
public record Charge(
        YearMonth month,
        UsageKey key,
        Affiliation affiliation,
        String item,
        OptionalLong seconds,
        Optional<BigDecimal> rate,
        Currency currency) {
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    public Optional<Party> sponsor() {
        return affiliation.sponsor();
    }

    /** The same hours and price, as a line of this usage. */
    Charge of(MonthUsage use) {
        return new Charge(month, use.key(), use.affiliation(), item, seconds, rate, currency);
    }

    /** The amount is computed from the unrounded hours. */
    public Optional<BigDecimal> amount() {
        return rate.filter(price -> seconds.isPresent())
                .map(price -> price.multiply(BigDecimal.valueOf(seconds.orElseThrow()))
                        .divide(HOUR, currency.getDefaultFractionDigits(), RoundingMode.HALF_EVEN));
    }

    /** Adds up the lines that have an amount. */
    public static BigDecimal total(Collection<Charge> lines, Currency currency) {
        return lines.stream()
                .flatMap(line -> line.amount().stream())
                .reduce(BigDecimal.ZERO.setScale(currency.getDefaultFractionDigits()), BigDecimal::add);
    }
}
