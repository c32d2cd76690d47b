package org.corehours.billing;

import static java.util.Objects.requireNonNullElseGet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageKey;

/** Says what single runs cost: by its terms in a closed month, and by today's rates and funds in any other. */
public final class JobCosts {
    private static final int MOST_DECIMALS = 6;
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /**
     * What a run cost.
     *
     * @param amount is empty if some of its hours have no price
     * @param isBilled whether all its hours lie in closed months
     */
    public record Cost(Optional<BigDecimal> amount, Currency currency, boolean isBilled) {
        public Cost plus(Cost other) {
            return new Cost(
                    currency.equals(other.currency)
                            ? amount.flatMap(own -> other.amount.map(own::add))
                            : Optional.empty(),
                    currency,
                    isBilled && other.isBilled);
        }

        /** A bill rounds its lines and not its jobs, so a job keeps the decimals with which many jobs add up to their line. */
        public Optional<BigDecimal> rounded() {
            return amount.map(exact -> exact.setScale(MOST_DECIMALS, RoundingMode.HALF_EVEN)
                            .stripTrailingZeros())
                    .map(shortest ->
                            shortest.setScale(Math.max(shortest.scale(), currency.getDefaultFractionDigits())));
        }
    }

    private record Month(Terms terms, boolean isClosed, Function<Terms.Account, Optional<Terms.Payers>> paid) {}

    private record Slot(YearMonth month, Terms.Place place, String partition, boolean holdsGpus, RunKind kind) {}

    private record Pricing(UsageKey key, Function<HistoryRow, List<Charge>> charges, BigDecimal part) {}

    private final Books books;
    private final Today today;
    private final Optional<String> fund;
    private final BiFunction<Period, UsageKey, Affiliation> affiliations;
    private final Map<YearMonth, Month> months = new HashMap<>();
    private final Map<YearMonth, Funds> funds = new HashMap<>();
    private final Map<Slot, Pricing> pricings = new HashMap<>();

    /** With a {@code fund}, each cost is that fund's share. */
    public JobCosts(
            Books books, Today today, Optional<String> fund, BiFunction<Period, UsageKey, Affiliation> affiliations) {
        this.books = books;
        this.today = today;
        this.fund = fund;
        this.affiliations = affiliations;
    }

    /** The cost of a run from one second to another. It is empty if the fund pays for none of that time. */
    public Optional<Cost> of(Run run, long from, long until, boolean isBillingRecorded) {
        Optional<Cost> sum = Optional.empty();
        long day = Duration.ofDays(1).toSeconds();
        YearMonth last = monthOf(Math.min(until, run.finish()) + day);
        for (YearMonth month = monthOf(Math.max(from, run.begin()) - day);
                !month.isAfter(last);
                month = month.plusMonths(1)) {
            Month own = months.computeIfAbsent(month, this::month);
            for (int half = 0; half < 2; half++) {
                Run.Part part = own.terms.bounds().partOf(run, half, from, until);
                Optional<Cost> cost =
                        part.amounts().isNothing() ? Optional.empty() : of(run, part, own, half, isBillingRecorded);
                sum = Stream.concat(sum.stream(), cost.stream()).reduce(Cost::plus);
            }
        }
        return sum.isPresent() || fund.isPresent()
                ? sum
                : Optional.of(
                        new Cost(Optional.of(BigDecimal.ZERO), today.tariff().currency(), false));
    }

    private Optional<Cost> of(Run run, Run.Part part, Month month, int half, boolean isBillingRecorded) {
        String cluster = run.slurmCluster().isEmpty() ? RunRecord.UNNAMED_CLUSTER : run.slurmCluster();
        Terms.Place place = new Terms.Place(
                half, run.key().netid(), new Terms.Account(cluster, run.key().account()));
        Pricing pricing = pricings.computeIfAbsent(
                new Slot(month.terms.month(), place, run.key().partition(), run.gpus() > 0, RunKind.of(run)),
                slot -> pricing(slot, month));
        if (pricing.part.signum() == 0) {
            return Optional.empty();
        }
        Amounts amounts = Amounts.of(measure -> measure == Measure.BILLING && !isBillingRecorded
                ? Amounts.NOT_RECORDED
                : part.amounts().get(measure).orElseThrow());
        Optional<BigDecimal> amount = Optional.of(BigDecimal.ZERO);
        for (Charge charge : pricing.charges.apply(
                new HistoryRow(pricing.key, Affiliation.NONE, 1, amounts, run.gpuSecondsByModel(part)))) {
            amount = charge.seconds().isEmpty()
                    ? Optional.empty()
                    : amount.flatMap(sum -> charge.rate()
                            .map(rate -> sum.add(rate.multiply(
                                    BigDecimal.valueOf(charge.seconds().orElseThrow())))));
        }
        return Optional.of(new Cost(
                amount.map(sum -> sum.multiply(pricing.part).divide(HOUR, MathContext.DECIMAL64)),
                month.terms.tariff().currency(),
                month.isClosed));
    }

    private Pricing pricing(Slot slot, Month month) {
        Terms terms = month.terms;
        UsageKey key = slot.place.keyIn(terms.names(), slot.partition, slot.holdsGpus);
        Affiliation affiliation = requireNonNullElseGet(
                terms.people().get(slot.place),
                () -> affiliations.apply(TermsMaker.halfOf(slot.month, slot.place), slot.place.keyIn(today.names())));
        BigDecimal part = fund.map(name -> {
                    Terms.Payers payers = month.paid
                            .apply(slot.place.account())
                            .orElseGet(() -> funds.computeIfAbsent(slot.month, today.funds())
                                    .payersOf(key.account(), affiliation.ancestors(), Terms.Payers.NONE));
                    String ownName = StringUtils.firstNonEmpty(
                            key.account(),
                            affiliation.sponsor().map(Party::id).orElse(""),
                            key.netid().toString());
                    return payers.shares().isEmpty() && name.equalsIgnoreCase(ownName)
                            ? BigDecimal.ONE
                            : payers.partOf(name);
                })
                .orElse(BigDecimal.ONE);
        Tariff.Use use = new Tariff.Use(new HistoryRow(key, affiliation, 0, Amounts.ZERO, Map.of()), slot.kind);
        return new Pricing(key, terms.tariff().pricerOf(slot.month, use), part);
    }

    private Month month(YearMonth month) {

        Terms.Bounds bounds = books.boundsOf(month, today.zone());
        Optional<Terms> kept = books.termsOf(month);
        if (kept.isPresent()) {
            return new Month(
                    kept.get(),
                    true,
                    account -> Optional.ofNullable(kept.orElseThrow().funds().get(account)));
        }
        if (!books.months().contains(month)) {
            return new Month(
                    Terms.withoutPeople(month, bounds, today.tariff(), today.names()),
                    false,
                    account -> Optional.empty());
        }
        Map<Terms.Account, Terms.Payers> paid = new Billed(month, books.lines(), today.names()).payers();
        return new Month(
                Terms.withoutPeople(
                        month, bounds, books.lastToPrice(month).tariff().in(today.names()), today.names()),
                true,
                account -> Optional.ofNullable(
                        paid.get(new Terms.Account(today.names().name(account.cluster()), account.name()))));
    }

    private static YearMonth monthOf(long second) {
        return YearMonth.from(RunTimes.dayOf(second));
    }
}
