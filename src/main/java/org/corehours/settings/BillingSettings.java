package org.corehours.settings;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.corehours.billing.Rate;
import org.corehours.billing.Selector;
import org.corehours.billing.Tariff;
import org.corehours.sheet.TypedMonth;
import org.corehours.sheet.Unit;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;

/** The settings for allocations and charges. If a site sets neither, its reports show neither. */
public record BillingSettings(
        boolean fromSlurm,
        Optional<Path> file,
        Optional<Tariff> tariff,
        Optional<Path> funds,
        Optional<Path> adjustments) {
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

    public boolean hasAllocations() {
        return fromSlurm || file.isPresent();
    }

    static BillingSettings read(Section root, Counting counting, ClusterRules clusters, boolean knowsTree) {
        Section allocations = root.section("allocations");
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
        BillingSettings settings = new BillingSettings(
                allocations.flag("slurm", false),
                allocations.file("file"),
                currency.map(known -> new Tariff(known, rates, knowsTree).in(clusters)),
                charges.file("funds"),
                charges.file("adjustments"));
        if (counting == Counting.WHOLE_JOBS
                && (settings.tariff().isPresent() || settings.file().isPresent())) {
            root.problem(
                    "accounting",
                    "has count: whole-jobs, under which charges and allocations.file would count a job in two months twice");
        }
        return settings;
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
