package org.corehours.billing;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;

/**
 * The hourly prices for some usage, from some month on.
 *
 * @param gpuHour the price for each GPU model; {@link #ANY_MODEL} holds the price for all other models
 */
public record Rate(
        Selector selector,
        Optional<YearMonth> from,
        Optional<BigDecimal> cpuHour,
        Map<String, BigDecimal> gpuHour,
        Optional<BigDecimal> billingHour) {
    static final String ANY_MODEL = "*";
    private static final Optional<BigDecimal> FREE = Optional.of(BigDecimal.ZERO);

    /** Some hours of one kind, and their price. Either may be unknown. */
    record Item(String name, OptionalLong seconds, Optional<BigDecimal> price) {
        Item(String name, long seconds, Optional<BigDecimal> price) {
            this(name, OptionalLong.of(seconds), price);
        }
    }

    /** The rate that gives some {@link #items}, by their names, these prices. */
    public static Rate of(Selector selector, Map<String, BigDecimal> prices) {
        Map<String, BigDecimal> gpuHour = new HashMap<>();
        prices.forEach((item, price) -> {
            if (item.startsWith("gpu")) {
                gpuHour.put(item.equals("gpu") ? ANY_MODEL : item.substring("gpu:".length()), price);
            }
        });
        return new Rate(
                selector,
                Optional.empty(),
                Optional.ofNullable(prices.get("cpu")),
                gpuHour,
                Optional.ofNullable(prices.get("billing")));
    }

    /** A rate without {@code from} has always applied. */
    YearMonth firstMonth() {
        return from.orElse(YearMonth.of(0, 1));
    }

    boolean hasBegunIn(YearMonth month) {
        return !month.isBefore(firstMonth());
    }

    /**
     * If the rate has no price for CPUs or for GPUs, those hours are listed at a price of 0. If the rate has a price for billing
     * hours, they are not listed at all. But where other GPUs cost money, a rate that prices only CPUs leaves GPUs without a price.
     */
    List<Item> items(HistoryRow use, boolean otherGpusCost) {
        List<Item> items = new ArrayList<>();
        boolean byBilling = billingHour.isPresent();
        if (cpuHour.isPresent() || !byBilling) {
            items.add(new Item("cpu", use.amounts().cpu(), cpuHour.or(() -> FREE)));
        }
        if (gpuHour.keySet().stream().anyMatch(model -> !model.equals(ANY_MODEL))) {
            use.models()
                    .forEach((model, seconds) ->
                            items.add(new Item(model.isEmpty() ? "gpu" : "gpu:" + model, seconds, priceOf(model))));
            items.add(new Item("gpu", use.gpuSecondsOfUnknownModel(), Optional.empty()));
        } else if (!gpuHour.isEmpty() || !byBilling) {
            items.add(new Item(
                    "gpu",
                    use.amounts().gpu(),
                    priceOf(ANY_MODEL).or(() -> otherGpusCost && cpuHour.isPresent() ? Optional.empty() : FREE)));
        }
        if (byBilling) {
            items.add(new Item("billing", use.amounts().get(Measure.BILLING), billingHour));
        }
        return items;
    }

    boolean chargesForGpus() {
        return gpuHour.values().stream().anyMatch(price -> price.signum() > 0);
    }

    boolean makesGpusFree() {
        return gpuHour.isEmpty() ? cpuHour.isEmpty() : !chargesForGpus();
    }

    private Optional<BigDecimal> priceOf(String model) {
        return Optional.ofNullable(gpuHour.getOrDefault(model, gpuHour.get(ANY_MODEL)));
    }

    Rate in(ClusterRules clusters) {
        return new Rate(selector.in(clusters), from, cpuHour, gpuHour, billingHour);
    }

    /** What the rate applies to, as the settings file has it, such as {@code {qos: long, from: 2026-07-01}}. */
    String scope() {
        Map<String, String> keys = new LinkedHashMap<>(selector.byKey());
        from.ifPresent(month -> keys.put("from", month.atDay(1).toString()));
        return keys.entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
