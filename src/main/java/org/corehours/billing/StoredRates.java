package org.corehours.billing;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.usage.RunKind;
import org.jspecify.annotations.Nullable;

/** The file form of a closed bill's rates. Prices are text, so that they keep their digits. */
record StoredRates(
        String currency,
        @JsonProperty("account-tree") boolean knowsTree,
        List<Entry> rates,

        @JsonProperty("unfinished-runs") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Map<String, RunKind> unfinished) {
    /** The keys of {@code selects} are those of the settings file. */
    record Entry(
            SortedMap<String, String> selects,
            @JsonProperty("hourly-prices") SortedMap<String, String> prices) {
        private static final String GPU = "gpu:";

        static Entry of(Rate rate) {
            SortedMap<String, String> selects = new TreeMap<>(rate.selector().byKey());
            rate.from().ifPresent(month -> selects.put("from", month.toString()));
            SortedMap<String, String> prices = new TreeMap<>();
            rate.cpuHour().ifPresent(price -> prices.put("cpu", price.toPlainString()));
            rate.billingHour().ifPresent(price -> prices.put("billing", price.toPlainString()));
            rate.gpuHour().forEach((model, price) -> prices.put(GPU + model, price.toPlainString()));
            return new Entry(selects, prices);
        }

        Rate rate() {
            Map<String, BigDecimal> gpuHour = new TreeMap<>();
            prices.forEach((item, price) -> {
                if (item.startsWith(GPU)) {
                    gpuHour.put(item.substring(GPU.length()), new BigDecimal(price));
                }
            });
            return new Rate(
                    Selector.of(key -> Optional.ofNullable(selects.get(key))),
                    Optional.ofNullable(selects.get("from")).map(YearMonth::parse),
                    Optional.ofNullable(prices.get("cpu")).map(BigDecimal::new),
                    gpuHour,
                    Optional.ofNullable(prices.get("billing")).map(BigDecimal::new));
        }
    }

    static StoredRates of(Tariff tariff) {
        return new StoredRates(
                tariff.currency().getCurrencyCode(),
                tariff.knowsTree(),
                tariff.rates().stream().map(Entry::of).toList(),
                null);
    }

    Tariff tariff() {
        return new Tariff(
                Currency.getInstance(currency), rates.stream().map(Entry::rate).toList(), knowsTree);
    }
}
