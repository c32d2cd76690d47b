package org.corehours.billing;

import java.time.YearMonth;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.RunKind;

/**
 * A site's rates. The first rate that matches some usage applies to it. Of rates that differ only in their first
 * month, the latest that has begun takes the place of the others.
 *
 * @param knowsTree is false for a bill that was closed without Slurm's account tree, on which {@code under} selects only one account
 */
public record Tariff(Currency currency, List<Rate> rates, boolean knowsTree) {
    /** Some usage to be priced, all of one kind and within one month. */
    public record Use(HistoryRow row, RunKind kind) {}

    /** The same rates, with each cluster under the name that the reports use. */
    Tariff in(ClusterRules clusters) {
        return new Tariff(
                currency, rates.stream().map(rate -> rate.in(clusters)).toList(), knowsTree);
    }

    /** The charge lines of some usage in one month. Hours of the same key, sponsor, item and price make one line. */
    public List<Charge> charge(YearMonth month, Collection<Use> uses) {
        return Charge.merged(uses.stream()
                .flatMap(use -> pricerOf(month, use).apply(use.row()).stream())
                .toList());
    }

    /** Prices any hours that have the key, the parent accounts and the kind of this use. */
    Function<HistoryRow, List<Charge>> pricerOf(YearMonth month, Use use) {
        Optional<Rate> rate = rateOf(month, use);
        String qos = rate.flatMap(found -> found.selector().qos()).orElse("");
        boolean gpusCost = pricesGpusIn(month);
        return row -> rate
                .map(found -> found.items(row, gpusCost))
                .orElseGet(() -> List.of(
                        new Rate.Item("cpu", row.amounts().cpu(), Optional.empty()),
                        new Rate.Item("gpu", row.amounts().gpu(), Optional.empty())))
                .stream()
                .filter(item -> !item.seconds().equals(OptionalLong.of(0)))
                .map(item -> new Charge(
                        month, row.key(), row.affiliation(), item.name(), item.seconds(), item.price(), currency, qos))
                .toList();
    }

    /** Only billing hours can price GPU shards and MPS. Where whole GPUs are free, those are free too. */
    boolean lacksPriceOfSharedGpus(YearMonth month, Use use) {
        return pricesGpusIn(month)
                && rateOf(month, use)
                        .filter(rate -> rate.billingHour().isPresent() || rate.makesGpusFree())
                        .isEmpty();
    }

    private boolean pricesGpusIn(YearMonth month) {
        return rates.stream().anyMatch(rate -> rate.hasBegunIn(month) && rate.chargesForGpus());
    }

    /** No rate applies if the record cannot tell whether an earlier rate would. */
    private Optional<Rate> rateOf(YearMonth month, Use use) {
        return firstCandidate(month, use)
                .filter(first -> match(first, use) == Selector.Match.YES)
                .flatMap(first -> rates.stream()
                        .filter(rate -> rate.selector().equals(first.selector()) && rate.hasBegunIn(month))
                        .max(Comparator.comparing(Rate::firstMonth)));
    }

    private Optional<Rate> firstCandidate(YearMonth month, Use use) {
        return rates.stream()
                .filter(rate -> rate.hasBegunIn(month) && match(rate, use) != Selector.Match.NO)
                .findFirst();
    }

    private Selector.Match match(Rate rate, Use use) {
        Optional<List<String>> ancestors =
                Optional.of(use.row().affiliation().ancestors()).filter(above -> !above.isEmpty() || !knowsTree);
        return rate.selector().match(use.row().key(), ancestors, use.kind());
    }

    /** Says which fact the record lacks, if that is why this usage has no price. */
    Optional<String> lackingFact(YearMonth month, Use use) {
        return firstCandidate(month, use)
                .filter(rate -> match(rate, use) == Selector.Match.CANNOT_TELL)
                .map(rate -> "charges: the rate " + rate.scope() + " needs " + lackingFact(rate.selector(), use)
                        + ", so some hours in " + month + " have no price");
    }

    private static String lackingFact(Selector selector, Use use) {
        if (selector.qos().isPresent() && use.kind().qos().isEmpty()) {
            return "each job's QOS, which the input does not have";
        }
        return selector.state().isPresent() && use.kind().state().isEmpty()
                ? "each job's State, which the input does not have"
                : "the accounts above " + use.row().key().account() + ", which Slurm no longer lists";
    }

    /** Whether the usage must be divided by QOS and state before it can be priced. */
    boolean selectsByKind() {
        return rates.stream()
                .map(Rate::selector)
                .anyMatch(selector ->
                        selector.qos().isPresent() || selector.state().isPresent());
    }

    /** Whether the accounts above an account must be known before its usage can be priced. */
    public boolean selectsByParent() {
        return knowsTree
                && rates.stream().anyMatch(rate -> rate.selector().under().isPresent());
    }

    boolean pricesGpus() {
        return rates.stream().anyMatch(rate -> !rate.gpuHour().isEmpty());
    }

    /** Returns one warning for each kind of line that has no amount. */
    static List<String> unpriced(List<Charge> lines) {
        SortedSet<String> warnings = new TreeSet<>();
        lines.stream()
                .filter(line -> line.amount().isEmpty())
                .forEach(line -> warnings.add("charges: "
                        + (line.seconds().isEmpty() ? "the export records no billing=" : "no rate gives a price")
                        + " for " + line.item() + " hours in " + line.key().partition() + " on "
                        + line.key().cluster()
                        + ", so their lines in charges.csv have no amount"));
        return List.copyOf(warnings);
    }
}
