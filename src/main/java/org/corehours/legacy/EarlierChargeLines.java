package org.corehours.legacy;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.corehours.billing.Bill;
import org.corehours.billing.Charge;
import org.corehours.billing.ClosedBills;
import org.corehours.billing.EarlierCharges;
import org.corehours.billing.Rate;
import org.corehours.billing.Selector;
import org.corehours.billing.Tariff;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageKey;

/** The charge lines that were worked out for some months while Slurm still had their jobs. */
public final class EarlierChargeLines implements EarlierCharges {
    private final EarlierArchive archive;
    private final ClosedBills bills;
    private final ClusterRules clusters;
    private final Warnings warnings;

    /** For each month and key, each version of its lines, best first. */
    private final Map<YearMonth, Map<UsageKey, List<List<Charge>>>> versions = new HashMap<>();

    public EarlierChargeLines(EarlierArchive archive, ClosedBills bills, ClusterRules clusters, Warnings warnings) {
        this.archive = archive;
        this.bills = bills;
        this.clusters = clusters;
        this.warnings = warnings;
    }

    /** A closed bill replaces the lines that reports stored before it. */
    private Map<UsageKey, List<List<Charge>>> read(YearMonth month) {
        return byKey(
                bills.withPseudonyms(month)
                        .map(bill -> List.of(Bill.charges(bill.lines())))
                        .orElseGet(() -> new EarlierChargeFiles(archive.folder()).of(month, warnings)),
                clusters);
    }

    /** Each of {@code tables} is one version of a month's lines. */
    static Map<UsageKey, List<List<Charge>>> byKey(List<List<Charge>> tables, ClusterRules clusters) {
        Map<UsageKey, List<List<Charge>>> byKey = new HashMap<>();
        for (List<Charge> table : tables) {
            table.stream()
                    .collect(Collectors.groupingBy(line -> line.key().in(clusters)))
                    .forEach((key, lines) -> byKey.computeIfAbsent(key, absent -> new ArrayList<>())
                            .add(lines));
        }
        return byKey;
    }

    @Override
    public Optional<List<Charge>> of(MonthUsage use, Currency currency, boolean isWholeMonth) {
        return fitting(
                versions.computeIfAbsent(use.month(), this::read).getOrDefault(use.key(), List.of()),
                use,
                currency,
                isWholeMonth);
    }

    /**
     * The first version that is for the very hours that the ledger has. The hours of a whole month can differ from all of them, as
     * when a runaway job has been mended. Those hours get the recorded rates.
     */
    static Optional<List<Charge>> fitting(
            List<List<Charge>> versions, MonthUsage use, Currency currency, boolean isWholeMonth) {
        List<List<Charge>> priced = versions.stream()
                .filter(lines -> lines.stream()
                        .allMatch(line -> line.currency().equals(currency)
                                && line.amount().isPresent()))
                .toList();
        return priced.stream()
                .filter(lines -> Measure.grantable().stream().allMatch(measure -> agree(lines, use, measure)))
                .findFirst()
                .map(lines -> lines.stream().map(line -> line.of(use)).toList())
                .or(() -> isWholeMonth
                        ? priced.stream().findFirst().map(lines -> atRatesOf(lines, use))
                        : Optional.empty());
    }

    /**
     * If the lines come from several rates, nothing tells which of them has lost hours, so no hour gets a price. An item that
     * the lines lack gets no price either.
     */
    private static List<Charge> atRatesOf(List<Charge> lines, MonthUsage use) {
        Charge first = lines.get(0);
        Map<String, BigDecimal> prices = new HashMap<>();
        lines.forEach(line -> prices.put(line.item(), line.rate().orElseThrow()));
        boolean isOneRate = lines.stream()
                .allMatch(line -> line.qos().equals(first.qos())
                        && line.rate().orElseThrow().compareTo(requireNonNull(prices.get(line.item()))) == 0);
        Rate rate = Rate.of(
                Selector.of(key -> Optional.of(first.qos()).filter(qos -> key.equals("qos") && !qos.isEmpty())),
                prices);

        return new Tariff(first.currency(), isOneRate ? List.of(rate) : List.of(), false)
                .charge(use.month(), List.of(new Tariff.Use(use.asRow(), new RunKind(first.qos(), "")))).stream()
                        .map(line -> prices.containsKey(line.item()) ? line : line.at(Optional.empty()))
                        .toList();
    }

    /** A rate need not have a line for every measure. */
    private static boolean agree(List<Charge> lines, MonthUsage use, Measure measure) {

        List<Charge> own = lines.stream().filter(line -> line.isOf(measure)).toList();
        return own.isEmpty()
                || use.amounts()
                        .get(measure)
                        .equals(OptionalLong.of(own.stream()
                                .mapToLong(line -> line.seconds().orElseThrow())
                                .sum()));
    }
}
