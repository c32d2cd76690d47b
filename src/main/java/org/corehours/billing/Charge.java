package org.corehours.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * Some hours of one key in one month, and their price.
 *
 * @param item {@code cpu}, {@code gpu}, {@code gpu:MODEL} or {@code billing}
 * @param seconds the time used; it is empty if the export does not record it
 * @param rate the price of an hour; it is empty if no rate gives one
 * @param qos is empty unless the rate selects by QOS
 */
public record Charge(
        YearMonth month,
        UsageKey key,
        Affiliation affiliation,
        String item,
        OptionalLong seconds,
        Optional<BigDecimal> rate,
        Currency currency,
        String qos) {
    /** CPUs come first, then GPUs, and billing hours last. */
    static final Comparator<Charge> ORDER = Comparator.comparing(Charge::month)
            .thenComparing(Charge::key, UsageKey.ORDER)
            .thenComparing(line -> line.sponsor().map(Party::id).orElse(""))
            .thenComparing(line -> line.item.equals("billing"))
            .thenComparing(Charge::item)
            .thenComparing(Charge::qos)
            .thenComparing(line -> line.rate.orElse(BigDecimal.ONE.negate()));

    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    public Optional<Party> sponsor() {
        return affiliation.sponsor();
    }

    public boolean isOf(Measure measure) {
        return item.startsWith(measure.name().toLowerCase(Locale.ROOT));
    }

    /** The same hours at another price. */
    public Charge at(Optional<BigDecimal> other) {
        return new Charge(month, key, affiliation, item, seconds, other, currency, qos);
    }

    /** The same hours and price, as a line of this usage. */
    public Charge of(MonthUsage use) {
        return of(use.key(), use.affiliation());
    }

    Charge of(UsageKey otherKey, Affiliation other) {
        return new Charge(month, otherKey, other, item, seconds, rate, currency, qos);
    }

    /**
     * The sponsor as a CSV file names them. An account without a sponsor stands as its own sponsor, unless it is in
     * {@code people} and would be taken for a person.
     */
    public String sponsorCell(Set<NetId> people) {
        return sponsor()
                .filter(party -> !party.isAccount() || !people.contains(NetId.of(party.id())))
                .map(Party::id)
                .orElse("");
    }

    /** The same line for another number of seconds. */
    Charge lasting(OptionalLong other) {
        return new Charge(month, key, affiliation, item, other, rate, currency, qos);
    }

    /** Joins the lines that differ only in their hours, and puts the result in order. */
    static List<Charge> merged(List<Charge> lines) {
        SortedMap<Charge, Charge> merged = new TreeMap<>(ORDER);
        lines.forEach(line -> merged.merge(line, line, Charge::plus));
        return List.copyOf(merged.values());
    }

    /** Adds the hours of a line that has the same rate. */
    Charge plus(Charge other) {
        return lasting(
                seconds.isPresent() && other.seconds.isPresent()
                        ? OptionalLong.of(seconds.getAsLong() + other.seconds.getAsLong())
                        : OptionalLong.empty());
    }

    /** The amount is computed from the unrounded hours. */
    public Optional<BigDecimal> amount() {
        return rate.filter(price -> seconds.isPresent())
                .map(price -> price.multiply(BigDecimal.valueOf(seconds.orElseThrow()))
                        .divide(HOUR, currency.getDefaultFractionDigits(), RoundingMode.HALF_EVEN));
    }

    /** Adds up the lines that have an amount. */
    public static BigDecimal total(Collection<Charge> lines, Currency currency) {
        BigDecimal total = BigDecimal.ZERO.setScale(currency.getDefaultFractionDigits());
        for (Charge line : lines) {
            total = total.add(line.amount().orElse(BigDecimal.ZERO));
        }
        return total;
    }
}
