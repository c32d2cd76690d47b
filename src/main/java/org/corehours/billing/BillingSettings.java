package org.corehours.billing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.corehours.people.NeedsAccountTree;
import org.corehours.platform.TypedMonth;
import org.corehours.platform.Unit;
import org.corehours.settings.Section;
import org.corehours.settings.Settings;

/** The section {@code charges}. If a site has no tariff, its reports show no charges. */
public record BillingSettings(Optional<Tariff> tariff, Optional<Path> funds, Optional<Path> adjustments)
        implements NeedsAccountTree {
    private static final String PRICE = "a price of at least 0, such as 0.015";

    /** A point always starts a fraction. A comma does so unless it could also group thousands. */
    private static final Pattern PRICE_FORM = Pattern.compile("(?![1-9]\\d{0,2},\\d{3}$)\\d{0,12}[.,]?\\d{1,12}");

    /** The states that sacct gives to a run that has used some time. */
    private static final List<String> STATES = List.of(
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "REQUEUED",
            "RESIZING",
            "RUNNING",
            "SUSPENDED",
            "TIMEOUT");

    /** Whether the usage must be divided by QOS and state before it can be priced. */
    public boolean selectsByKind() {
        return tariff.filter(Tariff::selectsByKind).isPresent();
    }

    @Override
    public boolean needsAccountTree() {
        return funds.isPresent() || tariff.filter(Tariff::selectsByParent).isPresent();
    }

    public static BillingSettings read(Section root, Settings before) {
        Section charges = root.section("charges");
        Optional<Currency> currency =
                charges.value("currency", "a currency's code, such as USD or EUR", BillingSettings::currency);
        Unit money = currency.map(Unit::of).orElse(Unit.NONE);
        List<Rate> rates = charges.items("rates", item -> rate(item, text -> price(money.removeFrom(text))));
        if (!rates.isEmpty()
                || charges.file("funds").isPresent()
                || charges.file("adjustments").isPresent()) {
            charges.required("currency");
        }
        if (currency.isPresent()) {
            before.accounting().forbidWholeJobs(root);
        }

        return new BillingSettings(
                currency.map(known -> new Tariff(known, rates, true).in(before.clusters())),
                charges.file("funds"),
                charges.file("adjustments"));
    }

    private static Rate rate(Section item, Function<String, BigDecimal> prices) {
        // A blank value is refused, because it would make the rate apply to everything.
        List.of("cluster", "partition", "account", "under", "qos", "state", "from")
                .forEach(item::forbidBlank);
        Map<String, BigDecimal> gpuHour = item.byModel("gpu-hour", Rate.ANY_MODEL, PRICE, prices);
        return new Rate(
                new Selector(
                        item.text("cluster"),
                        item.text("partition"),
                        name(item, "account"),
                        name(item, "under"),
                        name(item, "qos"),
                        item.value("state", "one of " + String.join(", ", STATES), BillingSettings::state)),
                item.value("from", "the first of a month, such as 2026-07-01", TypedMonth::startingOn),
                price(item, "cpu-hour", prices),
                gpuHour,
                price(item, "billing-hour", prices));
    }

    private static Optional<String> name(Section item, String key) {
        return item.text(key).map(name -> name.toLowerCase(Locale.ROOT));
    }

    private static String state(String text) {
        return STATES.stream().filter(text::equalsIgnoreCase).findFirst().orElseThrow(IllegalArgumentException::new);
    }

    /** A blank price is refused, so that it is not taken to mean "free". */
    private static Optional<BigDecimal> price(Section item, String key, Function<String, BigDecimal> prices) {
        item.forbidBlank(key);
        return item.value(key, PRICE, prices);
    }

    private static BigDecimal price(String text) {
        if (!PRICE_FORM.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
        return new BigDecimal(text.replace(',', '.'));
    }

    private static Currency currency(String code) {
        Currency currency = Currency.getInstance(code.toUpperCase(Locale.ROOT));
        if (currency.getDefaultFractionDigits() < 0) {
            throw new IllegalArgumentException();
        }
        return currency;
    }
}
