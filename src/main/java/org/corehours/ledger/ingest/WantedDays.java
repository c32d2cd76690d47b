package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.ledger.PastUsage;
import org.corehours.records.store.Coverage;
import org.corehours.records.store.RunStore;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/**
 * The days that a command wants from its input.
 *
 * @param afresh the days that are listed whatever the store has, which finds late and changed records
 * @param guarded the days whose figures the command gives
 * @param stepsOf the days for which it shows efficiency
 * @param allocationsFrom the earliest start of the allocations that are current
 * @param closedFrom the first day of the closed months, if the command reads their runs
 * @param needsRuns whether a period without any run is an error
 */
public record WantedDays(
        List<Period> afresh,
        List<Period> guarded,
        List<Period> stepsOf,
        Optional<LocalDate> allocationsFrom,
        Optional<LocalDate> closedFrom,
        boolean needsRuns) {

    /** This is more than the week of {@code watch}, which would otherwise get the steps of a long job on every day. */
    private static final int FEWEST_DAYS_WITH_STEPS = 10;

    public static WantedDays ofReport(Period period, Optional<LocalDate> allocationsFrom) {
        return new WantedDays(
                List.of(period), List.of(period), List.of(period), allocationsFrom, Optional.empty(), true);
    }

    /** The days that the ledgers of the guarded periods hold. */
    Period spanFor(Period period) {
        Stream<LocalDate> firstDays = guarded.stream()
                .map(each -> PastUsage.spanFor(each, allocationsFrom).first());
        return PastUsage.spanFor(period, firstDays.min(Comparator.naturalOrder()));
    }

    /**
     * Adds the period's days that were never listed, the missing days of the current allocations, and the days of damaged files.
     * A site's first command
     * from sacct also lists the year before its period, for trends and allocations.
     */
    ImportPlan plan(CountingRules rules, ZoneId inputZone, RunStore store, Set<ImportPlan.Option> options) {
        Period period = rules.period();
        ZoneId zone = rules.zone();
        Coverage coverage = store.coverage(zone);
        boolean backfills = options.contains(ImportPlan.Option.FROM_SACCT) && !store.isBackfilled();
        LocalDate firstOfYear = backfills ? period.first().minusMonths(PastUsage.MONTHS_BEFORE) : period.first();
        Stream<LocalDate> listed = Stream.of(
                        afresh.stream().flatMap(Period::days),
                        period.days().filter(day -> !coverage.wasJudged(day)),
                        allocationsFrom.stream()
                                .filter(period.dayAfter()::isAfter)
                                .flatMap(first -> first.datesUntil(period.dayAfter()))
                                .filter(day -> !coverage.whole().contains(day)),
                        Losses.daysToList(store, zone),
                        firstOfYear.datesUntil(period.first()))
                .flatMap(Function.identity());
        return new ImportPlan(
                        rules,
                        inputZone,
                        new Days(listed, zone),
                        days(guarded, zone),
                        days(stepsOf, zone),
                        Days.NONE,
                        spanFor(period).first(),
                        options)
                .withStepsThatLackIn(store, FEWEST_DAYS_WITH_STEPS);
    }

    /** The plan's days in the order in which sacct is asked for them. Those that are listed afresh come first. */
    List<Period> inOrderOfListing(ImportPlan plan) {
        Days first = days(afresh, plan.rules().zone());
        return Stream.concat(
                        first.stretches().stream(),
                        Period.joined(plan.listed().stream().filter(day -> !first.contains(day))).stream())
                .toList();
    }

    private static Days days(List<Period> periods, ZoneId zone) {
        return new Days(periods.stream().flatMap(Period::days), zone);
    }
}
