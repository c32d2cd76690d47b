package org.corehours.archive;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.billing.Rate;
import org.corehours.billing.Selector;
import org.corehours.billing.Tariff;
import org.corehours.bills.Bill;
import org.corehours.bills.BillLine;
import org.corehours.host.Failure;
import org.corehours.text.Controls;
import org.corehours.usage.RunKind;
import tools.jackson.databind.json.JsonMapper;

/** The file form of a closed bill's rates. Prices are text, so that they keep their digits. */
record StoredRates(
        String currency,
        @JsonProperty("account-tree") boolean knowsTree,
        List<Entry> rates,
        @JsonProperty("unfinished-runs") SortedMap<String, RunKind> unfinished) {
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

    static String json(Bill bill) {
        Tariff tariff = bill.tariff();
        StoredRates stored = new StoredRates(
                tariff.currency().getCurrencyCode(),
                tariff.knowsTree(),
                tariff.rates().stream().map(Entry::of).toList(),
                new TreeMap<>(bill.unfinished()));
        return Controls.escapedInJson(
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(stored) + "\n");
    }

    /** Joins a bill's lines with the rates that it was made with. */
    static Bill parse(Path file, byte[] json, YearMonth month, List<BillLine> lines) {
        try {
            StoredRates stored = JsonMapper.shared().readValue(json, StoredRates.class);
            Tariff tariff = new Tariff(
                    Currency.getInstance(stored.currency),
                    stored.rates.stream().map(Entry::rate).toList(),
                    stored.knowsTree);
            return new Bill(month, tariff, Map.copyOf(stored.unfinished), lines);
        } catch (RuntimeException e) {
            throw Failure.badInput(file + " is not as corehours wrote it", e);
        }
    }
}
