package org.corehours.billing;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;

/** A site's rates. The first rate that matches some usage applies to it. */
public record Tariff(Currency currency, List<Rate> rates) {
    private static final Optional<BigDecimal> FREE = Optional.of(BigDecimal.ZERO);

    private record Item(String name, OptionalLong seconds, Optional<BigDecimal> price) {
        Item(String name, long seconds, Optional<BigDecimal> price) {
            this(name, OptionalLong.of(seconds), price);
        }
    }

    public List<Charge> charge(List<MonthUsage> months, ClusterRules clusters) {
        return months.stream()
                .flatMap(use -> rates.stream()
                        .filter(rate -> rate.matches(use, clusters))
                        .findFirst()
                        .map(rate -> items(use, rate))
                        .orElseGet(() -> withoutRate(use))
                        .filter(item -> !item.seconds().equals(OptionalLong.of(0)))
                        .map(item -> new Charge(
                                use.month(),
                                use.key(),
                                use.affiliation(),
                                item.name(),
                                item.seconds(),
                                item.price(),
                                currency)))
                .toList();
    }

    private static Stream<Item> withoutRate(MonthUsage use) {
        return Stream.of(
                new Item("cpu", use.amounts().cpu(), Optional.empty()),
                new Item("gpu", use.amounts().gpu(), Optional.empty()));
    }

    /**
     * If a rate has no price for CPUs or for GPUs, those hours are listed at a price of 0. If the rate has a price for
     * billing hours, they are not listed at all.
     */
    private static Stream<Item> items(MonthUsage use, Rate rate) {
        List<Item> items = new ArrayList<>();
        boolean byBilling = rate.billingHour().isPresent();
        if (rate.cpuHour().isPresent() || !byBilling) {
            items.add(new Item("cpu", use.amounts().cpu(), rate.cpuHour().or(() -> FREE)));
        }
        if (rate.pricesModels()) {
            use.models()
                    .forEach((model, seconds) -> items.add(
                            new Item(model.isEmpty() ? "gpu" : "gpu:" + model, seconds, rate.priceOf(model))));
            items.add(new Item("gpu", use.gpuSecondsOfUnknownModel(), Optional.empty()));
        } else if (!rate.gpuHour().isEmpty() || !byBilling) {
            items.add(new Item(
                    "gpu", use.amounts().gpu(), rate.priceOf(Rate.ANY_MODEL).or(() -> FREE)));
        }
        if (byBilling) {
            items.add(new Item("billing", use.amounts().get(Measure.BILLING), rate.billingHour()));
        }
        return items.stream();
    }

    public boolean pricesGpus() {
        return rates.stream().anyMatch(rate -> !rate.gpuHour().isEmpty());
    }

    /** Returns one warning for each kind of line that has no amount. */
    public static List<String> unpriced(List<Charge> lines) {
        SortedSet<String> warnings = new TreeSet<>();
        lines.stream()
                .filter(line -> line.amount().isEmpty())
                .forEach(line -> warnings.add("charges: "
                        + (line.seconds().isEmpty() ? "the export records no billing=" : "no rate gives a price")
                        + " for " + line.item() + " hours in " + line.key().partition()
                        + " on " + line.key().cluster() + ", so their lines in charges.csv have no amount"));

        return List.copyOf(warnings);
    }
}
