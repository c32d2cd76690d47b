package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.corehours.billing.Adjustments;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.Books;
import org.corehours.billing.ClosedBills;
import org.corehours.billing.Funds;
import org.corehours.billing.FundsFile;
import org.corehours.billing.JobCosts;
import org.corehours.billing.Today;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Affiliation;
import org.corehours.usage.EndState;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** The site's prices, as {@code corehours jobs} needs them. */
final class Costs {
    private Costs() {}

    /**
     * Is empty at a site without rates.
     *
     * @param affiliations gives the sponsor and the parent accounts of some hours, for a month that has no terms
     */
    static Optional<JobCosts> of(
            Query query,
            Settings settings,
            Host host,
            Warnings warnings,
            BiFunction<Period, UsageKey, Affiliation> affiliations) {
        return settings.get(BillingSettings.class).tariff().map(tariff -> {
            ZoneId zone = query.rules().zone();
            Function<YearMonth, Funds> funds =
                    month -> FundsFile.read(settings.get(BillingSettings.class).funds(), warnings)
                            .in(month);
            Today today =
                    new Today(host.today(zone), zone, tariff, settings.clusters(), funds, new Adjustments(List.of()));
            return new JobCosts(books(query, warnings), today, query.fund(), affiliations);
        });
    }

    private static Books books(Query query, Warnings warnings) {
        if (query.archive().isClosedToThisUser()) {
            if (query.fund().isPresent()) {
                throw Failure.badInput("--fund needs the closed bills, and you may not read "
                        + query.archive().folder());
            }
            warnings.add("the costs are at today's rates, and may differ from the bills', because you may not read "
                    + query.archive().folder());
            return Books.EMPTY;
        }
        return ClosedBills.in(query.archive()).books();
    }

    /** Says what some runs of one job cost. It says nothing if that is not known. */
    static Optional<Explanation> explain(JobCosts costs, List<Run> runs) {
        return runs.stream()
                .flatMap(run -> costs.of(run, Long.MIN_VALUE, Long.MAX_VALUE, run.billing() >= 0).stream())
                .reduce(JobCosts.Cost::plus)
                .flatMap(cost -> cost.rounded().map(amount -> {
                    int digits = cost.currency().getDefaultFractionDigits();
                    BigDecimal inCents = amount.setScale(digits, RoundingMode.HALF_EVEN);
                    boolean isRunning = runs.stream().anyMatch(run -> run.endState() == EndState.RUNNING);
                    return new Explanation(
                            "Cost: " + NUMBERS.money(inCents.signum() == 0 ? amount : inCents) + " " + cost.currency()
                                    + (isRunning ? " so far" : "")
                                    + (cost.isBilled()
                                            ? ", at the rates of its bill."
                                            : ". Hours that are on no bill have today's rates."));
                }));
    }
}
