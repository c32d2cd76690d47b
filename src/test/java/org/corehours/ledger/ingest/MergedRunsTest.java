package org.corehours.ledger.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.corehours.ledger.ingest.ImportPlan.Option.ACCEPTS_SHORTFALLS;
import static org.corehours.ledger.ingest.ImportPlan.Option.FROM_SACCT;
import static org.corehours.ledger.ingest.ImportPlan.Option.STORES;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.records.store.Coverage;
import org.corehours.testing.SlurmRun;
import org.corehours.usage.Days;
import org.corehours.usage.Period;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The store together with one import. Days are in 2024, and in UTC. */
class MergedRunsTest {
    private static final Period OCTOBER = Period.monthFrom(day("10-01"));
    private static final Period NOVEMBER = Period.monthFrom(day("11-01"));
    private static final Period BOTH = new Period(OCTOBER.first(), NOVEMBER.last());
    private static final long NOW = second("12-31T00:00:00");
    private static final String HEADER = "JobID|User|Cluster|State|Submit|Start|End|NCPUS\n";

    /** 100 CPU-hours on each day of October and November. */
    private final List<SlurmRun> slurm = BOTH.days()
            .map(day -> new SlurmRun(day.getDayOfYear(), "ada", SlurmRun.midnight(day) + 36_007))
            .collect(Collectors.toCollection(ArrayList::new));

    private Imports imports;

    @BeforeEach
    void createStore(@TempDir Path folder) {
        imports = new Imports(folder, ZoneOffset.UTC);
    }

    private static LocalDate day(String monthAndDay) {
        return LocalDate.parse("2024-" + monthAndDay);
    }

    private static long second(String time) {
        return Instant.parse("2024-" + time + "Z").getEpochSecond();
    }

    private MergedRuns ofSacct(ImportPlan plan, long now) {
        return imports.ofSacct(plan, slurm, 0, now);
    }

    private MergedRuns ofFile(Period period, String text, ImportPlan.Option... options) {
        return imports.ofFiles(imports.plan(period, options), List.of(text));
    }

    private long storedHours(Period period) {
        return Imports.cpuSeconds(imports.stored(period)) / 3600;
    }

    /** It reads October for its trend, and does not list it. */
    private ImportPlan reportOfNovember() {
        Days november = Days.of(NOVEMBER, imports.zone());
        return new ImportPlan(
                imports.rules(NOVEMBER),
                imports.zone(),
                november,
                november,
                november,
                Days.NONE,
                OCTOBER.first(),
                Set.of(FROM_SACCT));
    }

    /** As for a bill, October is listed too, and no steps are wanted. */
    private ImportPlan billOfNovember(ImportPlan.Option... options) {
        Days none = new Days(Stream.empty(), imports.zone());
        return new ImportPlan(
                imports.rules(NOVEMBER),
                imports.zone(),
                Days.of(BOTH, imports.zone()),
                Days.of(NOVEMBER, imports.zone()),
                none,
                Days.NONE,
                OCTOBER.first(),
                Set.of(options));
    }

    @Test
    void aRunWhoseStartMovesAcrossMidnightIsStoredOnce() {
        SlurmRun run = new SlurmRun(1, "bob", second("11-10T23:58:05"));
        Imports.commit(imports.ofSacct(imports.plan(NOVEMBER, FROM_SACCT), List.of(run), 0, second("11-10T23:59:05")));
        run.startingAt(second("11-11T00:04:05"));
        Imports.commit(imports.ofSacct(imports.plan(NOVEMBER, FROM_SACCT), List.of(run), 0, NOW));

        assertThat(imports.store().read(day("11-10"))).isEmpty();
        assertThat(imports.store().read(day("11-11"))).hasSize(1);
        assertThat(storedHours(NOVEMBER)).isEqualTo(100);
    }

    /** The job runs from noon on 30 September until noon on 2 November, which is 33 days. */
    private static String truncatedTo(String month) {
        String times = switch (month) {
            case "09" -> "2024-09-30T12:00:07|2024-10-01T00:00:00";
            case "10" -> "2024-10-01T00:00:00|2024-11-01T00:00:00";
            default -> "2024-11-01T00:00:00|2024-11-02T12:00:07";
        };
        return HEADER + "1|ada|alder|COMPLETED|2024-09-30T11:00:07|" + times + "|1\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {"09 10 11", "09 11 10", "10 09 11", "10 11 09", "11 09 10", "11 10 09"})
    void truncatedExportsOfConsecutiveMonthsGiveOneWholeRunInAnyOrder(String order) {
        Period autumn = new Period(day("09-01"), day("11-30"));
        List<String> months = List.of(order.split(" "));
        MergedRuns together = imports.ofFiles(
                imports.plan(autumn),
                months.stream().map(MergedRunsTest::truncatedTo).toList());
        assertThat(Imports.cpuSeconds(imports.sumsOf(together, autumn)))
                .as("in one command")
                .isEqualTo(33 * 86_400);

        months.forEach(month -> Imports.commit(ofFile(Period.monthFrom(day(month + "-01")), truncatedTo(month))));
        assertThat(storedHours(autumn)).isEqualTo(33 * 24);
        assertThat(imports.stored(autumn).runs()).isOne();
    }

    /** {@code sacct -T} gives a job that was still waiting the end of its window as Start and End. */
    @Test
    void aTruncatedRecordOfAJobThatStartedLaterDoesNotReplaceItsRun() {
        String waiting = "1|ada|alder|COMPLETED|2024-10-30T11:00:07|2024-11-01T00:00:00|2024-11-01T00:00:00|1\n";
        String ran = "1|ada|alder|COMPLETED|2024-10-30T11:00:07|2024-11-02T10:00:07|2024-11-02T15:00:07|1\n";
        Imports.commit(imports.ofFiles(imports.plan(BOTH), List.of(HEADER + ran, HEADER + waiting)));

        assertThat(storedHours(BOTH)).isEqualTo(5);
    }

    @Test
    void anOpenRunThatHasEndedOutsideTheListingGetsItsStepsLater() {
        slurm.add(new SlurmRun(1, "bob", second("10-20T22:00:07")).busy(0.5));
        Imports.commit(ofSacct(imports.plan(OCTOBER, FROM_SACCT), second("10-21T06:00:00")));
        Imports.commit(ofSacct(reportOfNovember(), NOW));
        assertThat(storedHours(OCTOBER)).isEqualTo(20 * 100 + 100);

        Imports.commit(ofSacct(imports.plan(OCTOBER, FROM_SACCT), NOW));
        assertThat(Imports.parts(imports.stored(OCTOBER)).flatMapToInt(part -> part.totals().cpu().percent().stream()))
                .containsExactly(50);
    }

    @Test
    void aMendedRunawayIsAskedForEvenIfTheListingIsEmpty() {
        SlurmRun runaway = new SlurmRun(1, "bob", second("10-10T10:00:07")).neverEnding();
        Imports.commit(imports.ofSacct(imports.plan(OCTOBER, FROM_SACCT), List.of(runaway), 0, NOW));
        assertThat(storedHours(OCTOBER)).isEqualTo(720);

        Imports.commit(imports.ofSacct(reportOfNovember(), List.of(runaway.mend()), 0, NOW));
        assertThat(storedHours(OCTOBER)).isZero();
    }

    @Test
    void aFallBeforeThePeriodHoldsBackNoRunOfThePeriod() {
        slurm.add(new SlurmRun(1, "bob", second("10-31T14:00:00")).hours(58));
        Imports.commit(ofSacct(imports.plan(OCTOBER, FROM_SACCT), second("11-01T06:00:00")));
        slurm.subList(20, 25).clear();

        MergedRuns bill = ofSacct(billOfNovember(FROM_SACCT), NOW);
        Imports.commit(bill);

        assertThat(bill.warnings()).singleElement().asString().contains("much less of alder from 2024-10-15");
        assertThat(storedHours(OCTOBER)).isEqualTo(3100 + 100);
        assertThat(storedHours(NOVEMBER)).isEqualTo(3000 + 480);
    }

    @Test
    void anAcceptedFallAppliesToARunThatBeganBeforeThePeriod() {
        SlurmRun run =
                new SlurmRun(1, "bob", second("10-25T00:00:00")).hours(24 * 10).cpus(100);
        slurm.add(run);
        Imports.commit(ofSacct(billOfNovember(FROM_SACCT), NOW));
        run.cpus(1);

        ofSacct(billOfNovember(FROM_SACCT, ACCEPTS_SHORTFALLS), NOW).commit(Coverage.NONE);
        assertThat(storedHours(NOVEMBER)).isEqualTo(3000 + 72);
    }

    /** One of the 14 days is less than a tenth, and two are more. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1"})
    void anInputThatLacksOverATenthIsAFallAndChangesNothingUnlessItIsAccepted(int lacking, int falls) {
        Imports.commit(ofSacct(imports.plan(OCTOBER), NOW));
        slurm.subList(5, 5 + lacking).clear();

        MergedRuns dryRun = ofSacct(imports.plan(OCTOBER), NOW);
        assertThat(dryRun.shortfalls()).hasSize(falls);
        assertThat(Imports.cpuSeconds(imports.sumsOf(dryRun, OCTOBER))).isEqualTo(3100 * 3600);

        ofSacct(imports.plan(OCTOBER, ACCEPTS_SHORTFALLS), NOW).commit(Coverage.NONE);
        assertThat(storedHours(OCTOBER)).isEqualTo(3100 - 200 * falls);
    }

    @Test
    void anAcceptedFallDropsNothingThatAPurgeExplainsAndCanBeTakenBack() {
        Imports.commit(ofSacct(imports.plan(OCTOBER), NOW));
        slurm.subList(5, 8).clear();
        slurm.subList(0, 2).clear();
        ofSacct(imports.plan(OCTOBER, ACCEPTS_SHORTFALLS), NOW).commit(Coverage.NONE);
        assertThat(storedHours(OCTOBER)).isEqualTo(3100 - 300);
        Imports.commit(ofSacct(imports.plan(NOVEMBER), NOW));

        for (String name : List.of("2024-10-06.csv.gz", "2024-10-07.csv.gz", "2024-10-08.csv.gz")) {
            Path file = imports.folder().resolve("runs").resolve(name);
            Disk.copy(Path.of(file + ".1"), file);
        }
        assertThat(imports.store().lost()).isEmpty();
        assertThat(storedHours(OCTOBER)).isEqualTo(3100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Europe/Berlin"})
    void localTimesInAWrongZoneAreAFallAndDoNotCountTwice(String zone) {
        String export = NOVEMBER.days()
                .map(day -> "%d|ada|alder|COMPLETED|%2$sT10:00:07|%2$sT10:00:07|%2$sT11:00:07|1\n"
                        .formatted(day.getDayOfMonth(), day))
                .collect(Collectors.joining("", HEADER, ""));
        Imports.commit(ofFile(NOVEMBER, export));

        MergedRuns shifted = imports.ofFiles(ImportPlan.of(imports.rules(NOVEMBER), ZoneId.of(zone)), List.of(export));
        assertThat(shifted.shortfalls()).hasSize(2);
        assertThat(imports.sumsOf(shifted, NOVEMBER).runs()).isEqualTo(30);
    }

    @Test
    void anInputWithoutAClusterIsNotStoredBesideNamedOnes() {
        Imports.commit(ofSacct(imports.plan(NOVEMBER), NOW));
        String unnamed = imports.exportOf(NOVEMBER, slurm, NOW).replace("|alder|", "||");

        assertThatThrownBy(() -> ofFile(NOVEMBER, unnamed, STORES))
                .hasMessageContaining("say which it is with --cluster");
        MergedRuns dryRun = ofFile(NOVEMBER, unnamed);
        assertThat(dryRun.warnings()).singleElement().asString().contains("the stored runs are left out");
        assertThat(imports.sumsOf(dryRun, NOVEMBER).runs()).isEqualTo(30);
    }

    @Test
    void namedRunsAreNotStoredOnTheDaysOfUnnamedOnes() {
        Imports.commit(ofFile(NOVEMBER, imports.exportOf(NOVEMBER, slurm, NOW).replace("|alder|", "||"), STORES));

        assertThatThrownBy(() -> ofSacct(imports.plan(NOVEMBER, STORES), NOW))
                .hasMessageContaining("clusters: {alder: {aliases: [cluster]}}");
    }
}
