package org.corehours.ledger.ingest;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.corehours.ledger.InputScope;
import org.corehours.ledger.Shortfall;
import org.corehours.platform.Failure;
import org.corehours.platform.StopSignal;
import org.corehours.records.ReadStatistics;
import org.corehours.records.RecordOutcome;
import org.corehours.records.store.Coverage;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunStore;
import org.corehours.records.store.RunTimes;
import org.corehours.records.store.StoreUpdate;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Period;
import org.corehours.usage.Run;

/**
 * The stored runs together with an import: the store as it is once the import has been committed. Every figure is computed
 * from this, so a dry run shows what the real command would do.
 */
public final class MergedRuns {

    private final RunStore store;
    private final ImportPlan plan;
    private final List<Spool> spools;
    private final StopSignal stop;
    private final Merger merger;
    private final Review review;
    private final Shortfalls shortfalls;
    private final Losses losses;
    private final List<String> warnings = new ArrayList<>();

    /** The days that differ from the store's. */
    private final NavigableSet<LocalDate> changed;

    /** For each day that has runs, the first second after them. */
    private final NavigableMap<LocalDate, Long> reaches = new TreeMap<>();

    /**
     * Compares an input with the store.
     *
     * @param listed the records that the input gives for the plan's days
     * @param byId the records that sacct gave for the {@link #wantedJobs}
     */
    public static MergedRuns of(RunStore store, ImportPlan plan, Spool listed, Spool byId, StopSignal stop) {
        MergedRuns runs = new MergedRuns(store, plan, listed, byId, stop);
        Optional<String> clash =
                ClusterNames.clash(runs.review, store, plan.rules().clusters());
        if (clash.isEmpty()) {
            return runs;
        }
        if (plan.has(ImportPlan.Option.STORES)) {
            throw Failure.badInput(clash.get());
        }
        MergedRuns alone = new MergedRuns(RunStore.none(), plan, listed, byId, stop);
        alone.warnings.add("the stored runs are left out, and the input could not be stored: " + clash.get());
        return alone;
    }

    /** The stored runs by themselves. */
    public static MergedRuns of(RunStore store, CountingRules rules, StopSignal stop) {
        Days none = Days.NONE;
        return of(
                store,
                new ImportPlan(
                        rules,
                        rules.zone(),
                        none,
                        none,
                        none,
                        none,
                        rules.period().first(),
                        Set.of()),
                Spool.empty(),
                Spool.empty(),
                stop);
    }

    private MergedRuns(RunStore store, ImportPlan plan, Spool listed, Spool byId, StopSignal stop) {
        this.store = store;
        this.plan = plan;
        this.spools = List.of(listed, byId);
        this.stop = stop;

        SortedSet<LocalDate> days = daysToReview(listed, byId);
        Merger byDay = new Merger(store, plan, listed, byId, new Travellers());
        Review first = new Review(byDay, days, store, plan, stop);
        boolean anyTravellers = !first.found.days().isEmpty();
        days.addAll(first.found.days());
        this.merger = anyTravellers ? new Merger(store, plan, listed, byId, first.found) : byDay;
        this.review = anyTravellers ? new Review(merger, days, store, plan, stop) : first;
        this.shortfalls = new Shortfalls(review.comparison, listedClusters(), plan);

        store.versions().forEach((day, file) -> reaches.put(day, file.until()));
        spools.forEach(spool -> spool.days().forEach((day, staged) -> {
            if (days.contains(day)) {
                reaches.merge(day, staged.reach, Math::max);
            }
        }));
        merger.ofTravellers()
                .forEach(match -> reaches.merge(
                        match.merged().times().day(), match.merged().times().reach(), Math::max));

        this.changed = new TreeSet<>(review.changed.keySet());
        changed.addAll(first.found.days());
        days.stream()
                .filter(day -> shortfalls.mayDrop(day, reaches.getOrDefault(day, 0L)))
                .forEach(changed::add);
        this.losses = new Losses(store, plan, day -> runsOn(day).size());
        store.damageToIndex().ifPresent(warnings::add);
        warnings.addAll(losses.warnings());
        shortfalls.warnings().distinct().forEach(warnings::add);
    }

    /** The days with runs that touch the listed days, or that are open. A cut copy of a listed run can start as late as the run ends. */
    private SortedSet<LocalDate> daysToReview(Spool listed, Spool byId) {
        SortedSet<LocalDate> days = new TreeSet<>(byId.days().keySet());
        listed.days().forEach((day, staged) -> {
            if (plan.listed().touches(RunTimes.startOf(day), staged.reach)) {
                days.add(day);
                days.addAll(store.versions()
                        .subMap(day, true, Collections.max(List.of(day, RunTimes.dayOf(staged.lastEnd))), true)
                        .keySet());
            }
        });
        store.versions().forEach((day, file) -> {
            boolean isOpen = file.open() > 0
                    && file.until() >= plan.oldestSecond()
                    && !plan.listed().stretches().isEmpty();
            if (isOpen || plan.listed().touches(RunTimes.startOf(day), file.until() + 1)) {
                days.add(day);
            }
        });
        return days;
    }

    public RunStore store() {
        return store;
    }

    /** The jobs whose steps are lacking, and the open runs that the listing no longer shows. */
    public List<WantedJobs.Batch> wantedJobs() {
        return review.wanted.batches();
    }

    /** Where the input has so much less than the store that the command must stop. */
    List<Shortfall> shortfalls() {
        return shortfalls.guarded();
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Whether all listed runs are one person's, as they are if Slurm hides other people's. */
    boolean listsOnePerson() {
        return review.firstUsers.size() == 1;
    }

    /** The days on which runs of a damaged file are still missing. */
    public Set<LocalDate> lostDays() {
        return losses.days();
    }

    /** The clusters that have a listed run, under their names in the reports. */
    private Set<String> listedClusters() {
        return ClusterNames.inReports(
                review.listedClusters.stream(), plan.rules().clusters());
    }

    /** Every cluster of the store and of the input, under its name in the reports. */
    public Set<String> clusters() {
        return ClusterNames.inReports(
                Stream.concat(review.listedClusters.stream(), ClusterNames.in(store)),
                plan.rules().clusters());
    }

    /** A file has all runs of a day only from the day on which its first run ends. Before that it has only long runs. */
    InputScope scope(Optional<LocalDate> allocationsFrom) {
        LocalDate firstEnd = review.firstEnd == Long.MAX_VALUE
                ? LocalDate.MAX
                : LocalDate.ofInstant(
                        Instant.ofEpochSecond(review.firstEnd), plan.rules().zone());
        return new InputScope(
                plan.listed(),
                listedClusters(),
                plan.has(ImportPlan.Option.FROM_SACCT) ? LocalDate.MIN : firstEnd,
                allocationsFrom);
    }

    /** What became of the input's records. A job that was fetched by its id is a copy of a listed one. */
    public ReadStatistics statistics() {
        ReadStatistics statistics = spools.get(0).statistics();
        ReadStatistics byId = spools.get(1).statistics();
        statistics.add(byId);
        statistics.settle(RecordOutcome.COUNTED, review.counted);
        statistics.settle(RecordOutcome.DUPLICATE, review.duplicates + byId.unsettled());
        statistics.note(ReadStatistics.Oddity.UNDECODABLE, review.undecodable);
        statistics.quote(rejections());
        return statistics;
    }

    /** One line for each record that could not be read. */
    Stream<String> rejections() {
        return rejections(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The same for the records whose runs may lie between these two seconds. */
    public Stream<String> rejections(long from, long until) {
        return spools.stream().flatMap(spool -> spool.rejections(from, until));
    }

    /** Hands over each run that touches {@code [from, until)}, under Slurm's own names, on the calling thread. */
    public void forEachBetween(long from, long until, Consumer<Run> sink) {
        ClusterRules slurms = new ClusterRules(Map.of());
        Period days = new Period(RunTimes.dayOf(from), RunTimes.dayOf(until - 1));
        process(
                daysWithRunsIn(Days.of(days, ZoneOffset.UTC)),
                (day, runs) -> runs.stream()
                        .map(run -> run.toRun(slurms))
                        .filter(run -> run.touches(from, until))
                        .toList(),
                runs -> runs.forEach(sink));
    }

    /** The days whose runs may touch these days, in order. */
    List<LocalDate> daysWithRunsIn(Days wanted) {
        return reaches.entrySet().stream()
                .filter(day -> wanted.touches(RunTimes.startOf(day.getKey()), day.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The stored days with a run that has not ended. A runaway among them may have reached its limit long ago. */
    Stream<LocalDate> daysWithOpenRuns() {
        return store.versions().entrySet().stream()
                .filter(file -> file.getValue().open() > 0 && file.getValue().until() >= plan.oldestSecond())
                .map(Map.Entry::getKey);
    }

    /** Whether the runs on these days are just those of the store's files. */
    boolean isAsStored(Days wanted) {
        return daysWithRunsIn(wanted).stream()
                .noneMatch(day -> changed.contains(day) || store.lost().contains(day));
    }

    private List<RunRecord> runsOn(LocalDate day) {
        if (!changed.contains(day)) {
            return merger.storedOn(day).stream().map(Match::merged).toList();
        }
        return Stream.concat(merger.on(day).stream(), merger.ofTravellers().stream())
                .map(shortfalls::outcomeOf)
                .filter(run -> run != null && run.times().day().equals(day))
                .toList();
    }

    /** Works on each day's runs on several cores, and hands the results to the calling thread in the order of the days. */
    <R> void process(Collection<LocalDate> days, BiFunction<LocalDate, List<RunRecord>, R> work, Consumer<R> sink) {
        InOrder.process(days.iterator(), merger::recordsOn, day -> work.apply(day, runsOn(day)), result -> {
            stop.check();
            sink.accept(result);
        });
    }

    /** Hands each run that touches a period to the sink, on the calling thread. Returns how many have an impossible measurement. */
    public long forEach(CountingRules rules, Consumer<CountedRun> sink) {
        RunCounter counter = new RunCounter(rules);
        process(
                daysWithRunsIn(Days.of(rules.period(), rules.zone())),
                (day, runs) -> counter.inPeriod(runs),
                runs -> runs.forEach(sink));
        return counter.impossible();
    }

    /** Stores the import. The caller holds the lock. Returns the version of each day's file that the store then has. */
    NavigableMap<LocalDate, FileVersion> commit(Coverage coverage) {
        StoreUpdate update = store.update();
        SortedSet<LocalDate> days = new TreeSet<>(changed);
        days.addAll(store.lost());
        days.removeIf(losses::has);
        process(
                days,
                (day, runs) -> {
                    update.write(day, runs, shortfalls.mayDrop(day, reaches.getOrDefault(day, 0L)));
                    return day;
                },
                written -> {});
        boolean backfilled = store.isBackfilled() || plan.has(ImportPlan.Option.FROM_SACCT);
        return update.commit(
                plan.rules().zone(),
                backfilled,
                coverage.withAliases(plan.rules().clusters()));
    }
}
