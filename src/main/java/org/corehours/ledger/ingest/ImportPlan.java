package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunStore;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/**
 * What one command wants from its input.
 *
 * @param listed the days that the input speaks for
 * @param guarded the days on which an input with less than the store stops the command. On other days it is only left out.
 * @param stepsOf the days whose runs need their steps; there are none if the command shows no efficiency
 * @param listedWithSteps the days that sacct lists together with their steps. The steps of other runs are asked for by id.
 * @param oldest the first day that the command reads. Runs before it are not looked at.
 */
public record ImportPlan(
        CountingRules rules,
        ZoneId inputZone,
        Days listed,
        Days guarded,
        Days stepsOf,
        Days listedWithSteps,
        LocalDate oldest,
        Set<Option> options) {

    /** How the import is done. */
    public enum Option {
        /** The command stores what it imports. */
        STORES,
        /** The input is sacct itself, which can be asked for jobs by their ids. */
        FROM_SACCT,
        /** The steps are asked for again. */
        REFRESH,
        /** {@code --force history}: where the input has much less than the store, the store is wrong. */
        ACCEPTS_SHORTFALLS,
        /** The input has only some people's runs, with their names, so it is not compared with the store. */
        LISTS_JOBS
    }

    /** The plan for reading a period's runs, and nothing else. */
    public static ImportPlan of(CountingRules rules, ZoneId inputZone, Option... options) {
        Days period = Days.of(rules.period(), rules.zone());
        return new ImportPlan(
                rules,
                inputZone,
                period,
                period,
                period,
                Days.NONE,
                rules.period().first(),
                Set.of(options));
    }

    /**
     * The same plan, in which sacct lists steps on each day that needs them and for which the store has none. One call for many
     * days costs slurmdbd less than many calls by id.
     *
     * @param fewestDays how many such days must follow each other. The steps of a run that crosses their edge are asked for twice.
     */
    public ImportPlan withStepsThatLackIn(RunStore store, int fewestDays) {
        Stream<LocalDate> days = stepsOf.stream()
                .filter(day -> has(Option.FROM_SACCT) && listed.contains(day))
                .filter(day -> has(Option.REFRESH) || !hasSteps(store, new Period(day, day)));
        Stream<LocalDate> inRow = Period.joined(days).stream()
                .filter(stretch -> stretch.length() >= fewestDays)
                .flatMap(Period::days);
        return new ImportPlan(
                rules, inputZone, listed, guarded, stepsOf, new Days(inRow, rules.zone()), oldest, options);
    }

    private boolean hasSteps(RunStore store, Period days) {
        LocalDate first = RunTimes.dayOf(days.startSecond(rules.zone()));
        LocalDate last = RunTimes.dayOf(days.endSecond(rules.zone()) - 1);
        return store.versions().subMap(first, true, last, true).values().stream()
                .anyMatch(FileVersion::hasSteps);
    }

    /** Whether sacct's listing has every step of this run. */
    boolean listsAllStepsOf(RunRecord run) {
        return listedWithSteps.enclose(run.times().start(), run.times().reach());
    }

    boolean has(Option option) {
        return options.contains(option);
    }

    boolean lists(RunRecord run) {
        return listed.touches(run.times().start(), run.times().reach());
    }

    long oldestSecond() {
        return oldest.atStartOfDay(rules.zone()).toEpochSecond();
    }
}
