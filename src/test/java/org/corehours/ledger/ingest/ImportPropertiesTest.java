package org.corehours.ledger.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.ledger.ingest.ImportPlan.Option.FROM_SACCT;
import static org.corehours.ledger.ingest.ImportPlan.Option.REFRESH;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import org.corehours.platform.Disk;
import org.corehours.testing.SlurmRun;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.Wait;

/** However the runs are cut into exports, repeated, reordered, or purged after their import, every sum is the same. */
class ImportPropertiesTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final long DAY = 86_400;

    /** It has a change of the clocks, and the edge of a half month. */
    private static final Period PERIOD = new Period(LocalDate.of(2024, 10, 28), LocalDate.of(2024, 11, 6));

    private static final long FIRST = PERIOD.startSecond(ZONE);
    private static final long NOW = PERIOD.endSecond(ZONE) + DAY + 1234;

    private final Imports imports = new Imports(Disk.temporaryFolder(), ZONE);

    enum Kind {
        PLAIN,
        REQUEUED,
        RESIZED,
        RESIZED_WITH_ONE_START,
        ARRAY,
        RUNNING,
        RUNAWAY
    }

    /** A job, which has one run or several. Its Submit is counted from the start of the period. */
    record Shape(Kind kind, String user, long submit, long waited, long length, int cpus, int percentBusy) {

        Stream<SlurmRun> runs(int id) {
            long start = FIRST + submit + waited;
            long end = start + length;
            SlurmRun first = run(id, FIRST + submit, start).seconds(length);
            return switch (kind) {
                case PLAIN -> Stream.of(withSteps(first));
                case REQUEUED ->
                    Stream.of(
                            withSteps(first).endingAs("REQUEUED"),
                            withSteps(run(id, end, end + 11 + waited).seconds(length)));
                case RESIZED, RESIZED_WITH_ONE_START -> {
                    long again = kind == Kind.RESIZED ? end : start;
                    yield Stream.of(
                            first.endingAs("RESIZING").step("batch", start, end + length, 0.004 * percentBusy),
                            run(id, end, again)
                                    .seconds(end + length - again)
                                    .cpus(cpus / 2)
                                    .step("0", end, end + length, 0.1));
                }
                case ARRAY ->
                    IntStream.range(0, 3)
                            .mapToObj(task -> withSteps(run(id + 2 - task, FIRST + submit, start + task * length)
                                    .task(id, task)
                                    .seconds(length)));
                case RUNNING -> Stream.of(withSteps(first.hours(24 * 30).limitHours(24 * 40)));
                case RUNAWAY -> Stream.of(first.neverEnding().limitHours(1 + length / 3600));
            };
        }

        private SlurmRun run(int id, long submitted, long start) {
            return new SlurmRun(id, user, start)
                    .submittedAt(submitted)
                    .cpus(cpus)
                    .gpus(cpus % 3);
        }

        private SlurmRun withSteps(SlurmRun run) {
            return run.busy(percentBusy / 100.0, 0.9, 0.2);
        }
    }

    @AfterTry
    void tidy() {
        Disk.delete(imports.folder());
    }

    /** The two clusters use the same ids. One job runs through all days, so that something is always measured. */
    @Provide
    Arbitrary<List<SlurmRun>> runs() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class),
                        Arbitraries.of("ada", "bob", "cyd"),
                        Arbitraries.longs().between(-3 * DAY, 11 * DAY).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.of(0L, 95L, DAY / 2, 2 * DAY),
                        Arbitraries.longs().between(400, 3 * DAY),
                        Arbitraries.integers().between(2, 64),
                        Arbitraries.integers().between(0, 100))
                .as(Shape::new)
                .list()
                .ofMinSize(10)
                .ofMaxSize(40)
                .map(shapes -> Stream.concat(
                                Stream.of(new SlurmRun(1, "ada", FIRST + 5)
                                        .hours(24 * 9)
                                        .busy(0.5, 0.7)),
                                IntStream.range(0, shapes.size())
                                        .boxed()
                                        .flatMap(at -> shapes.get(at)
                                                .runs(10 + at / 2 * 10)
                                                .map(run -> run.on(at % 2 == 0 ? "alder" : "birch"))))
                        .toList());
    }

    @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
    void fromSacctOverManyCommands(@ForAll("runs") List<SlurmRun> runs, @ForAll Random random) {
        MergedRuns atOnce = imports.ofSacct(imports.plan(PERIOD, FROM_SACCT), runs, 0, NOW);
        List<String> expected = everySum(checked(atOnce, runs));

        for (Extract export : exports(random)) {
            commit(
                    export,
                    imports.ofSacct(imports.plan(export.days, FROM_SACCT), shuffled(runs, random), 0, export.takenAt));
        }
        assertThat(everySum(imports.stored(PERIOD))).isEqualTo(expected);

        long firstKept = someMidnight(random);
        MergedRuns purged = imports.ofSacct(
                imports.plan(PERIOD, FROM_SACCT, REFRESH), purged(runs, firstKept, random), firstKept, NOW);
        assertThat(everySum(imports.sumsOf(purged, PERIOD))).as("a dry run").isEqualTo(expected);
        Imports.commit(purged);
        assertThat(everySum(imports.stored(PERIOD))).isEqualTo(expected);
    }

    @Property(tries = 25, seed = "2", shrinking = ShrinkingMode.OFF)
    void fromFilesInOneCommand(@ForAll("runs") List<SlurmRun> runs, @ForAll Random random) {
        List<String> expected = everySum(checked(inOneFile(runs), runs));

        Imports.commit(imports.ofFiles(
                imports.plan(PERIOD),
                exports(random).stream()
                        .map(export -> imports.exportOf(export.days, shuffled(runs, random), export.takenAt))
                        .toList()));

        assertThat(everySum(imports.stored(PERIOD))).isEqualTo(expected);
    }

    /** A file does not measure a run that crosses the edge of its period, so efficiency is not compared. */
    @Property(tries = 25, seed = "3", shrinking = ShrinkingMode.OFF)
    void fromFilesOverManyCommands(@ForAll("runs") List<SlurmRun> runs, @ForAll Random random) {
        List<String> expected = hoursJobsAndWaits(checked(inOneFile(runs), runs));

        for (Extract export : exports(random)) {
            String text = imports.exportOf(export.days, shuffled(runs, random), export.takenAt);
            commit(export, imports.ofFiles(imports.plan(export.days), List.of(text)));
        }
        Imports.commit(inOneFile(purged(runs, someMidnight(random), random)));

        assertThat(hoursJobsAndWaits(imports.stored(PERIOD))).isEqualTo(expected);
    }

    private MergedRuns inOneFile(List<SlurmRun> runs) {
        return imports.ofFiles(imports.plan(PERIOD), List.of(imports.exportOf(PERIOD, runs, NOW)));
    }

    /** The sums of an import, once they agree with what the runs themselves say. */
    private UsageAccumulator checked(MergedRuns imported, List<SlurmRun> runs) {
        UsageAccumulator usage = imports.sumsOf(imported, PERIOD);
        long[] seconds = runs.stream()
                .mapToLong(run -> run.cpuSecondsIn(FIRST, PERIOD.endSecond(ZONE), NOW))
                .filter(amount -> amount > 0)
                .toArray();
        assertThat(Imports.cpuSeconds(usage)).isEqualTo(LongStream.of(seconds).sum());
        assertThat(usage.runs()).isEqualTo(seconds.length);
        assertThat(Imports.parts(usage)).anyMatch(part -> part.totals().cpu().isMeasured());
        return usage;
    }

    private record Extract(Period days, long takenAt) {}

    /** Today's exports have each day at least once. Some more were taken earlier, when more jobs were running. */
    private static List<Extract> exports(Random random) {
        List<Extract> exports = new ArrayList<>();
        for (LocalDate first = PERIOD.first(); PERIOD.contains(first); ) {
            Period days = daysFrom(first, random);
            exports.add(new Extract(days, NOW));
            first = days.dayAfter();
        }
        for (int more = 0; more < 4; more++) {
            Period days = daysFrom(PERIOD.first().plusDays(random.nextInt(PERIOD.length())), random);
            exports.add(new Extract(days, more == 0 ? NOW : random.nextLong(days.startSecond(ZONE), NOW)));
        }
        return shuffled(exports, random);
    }

    private static Period daysFrom(LocalDate first, Random random) {
        return new Period(first, first.plusDays(random.nextInt(5))).cutTo(PERIOD);
    }

    /** The safeguard may refuse an old export, because it lacks the later runs. */
    private static void commit(Extract export, MergedRuns imported) {
        if (export.takenAt == NOW || imported.shortfalls().isEmpty()) {
            Imports.commit(imported);
        }
    }

    private static long someMidnight(Random random) {
        return PERIOD.first()
                .plusDays(random.nextInt(PERIOD.length() + 1))
                .atStartOfDay(ZONE)
                .toEpochSecond();
    }

    private static List<SlurmRun> purged(List<SlurmRun> runs, long firstKept, Random random) {
        boolean bySubmit = random.nextBoolean();
        return runs.stream()
                .filter(run -> run.end() >= NOW || (bySubmit ? run.submit() : run.end()) >= firstKept)
                .toList();
    }

    private static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    private static List<String> hoursJobsAndWaits(UsageAccumulator usage) {
        return Stream.concat(
                        Imports.parts(usage).map(part -> part.asRow() + " " + part.begun()),
                        usage.waits().stream().map(Wait::toString))
                .toList();
    }

    private static List<String> everySum(UsageAccumulator usage) {
        Stream<String> efficiency = Imports.parts(usage)
                .map(part -> part.key() + " " + part.totals() + " "
                        + part.totals().cpu().unused() + " "
                        + part.totals().memory().unused());
        return Stream.concat(hoursJobsAndWaits(usage).stream(), efficiency).toList();
    }
}
