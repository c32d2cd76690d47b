package org.corehours.ledger.ingest;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Period;
import org.corehours.usage.RunCollector;
import org.corehours.usage.UsageAccumulator;

/** One pass over the runs that adds up a period in detail, and some half months as the ledger keeps them. */
final class Summing {

    /** The runs are handed to the collectors in lots, so that their garbage dies young. */
    private static final int RUNS_IN_LOT = 500;

    private static final class Half {
        final Period days;
        final Days seconds;
        final RunCounter counter;
        final UsageAccumulator usage;

        Half(CountingRules rules) {
            this.days = rules.period();
            this.seconds = Days.of(days, rules.zone());
            this.counter = new RunCounter(rules);
            this.usage = new UsageAccumulator(rules);
        }

        void add(List<RunRecord> lot) {
            List<CountedRun> counted = counter.inPeriod(lot.stream()
                    .filter(run ->
                            seconds.touches(run.times().start(), run.times().until()))
                    .toList());
            synchronized (this) {
                counted.forEach(usage::add);
            }
        }
    }

    private final MergedRuns runs;
    private final CountingRules rules;
    private final SumsCache cache;
    private final Map<Period, SortedMap<String, ClusterSums>> sums = new HashMap<>();

    /** The half months that this pass has added up, and that the cache lacked. */
    private final List<Period> fresh = new ArrayList<>();

    Summing(MergedRuns runs, CountingRules rules, SumsCache cache) {
        this.runs = runs;
        this.rules = rules;
        this.cache = cache;
    }

    /** Adds up these half months, which are in order. With {@code totals}, it also gives them the runs of the period. */
    Map<Period, SortedMap<String, ClusterSums>> addUp(List<Period> halves, Optional<RunTotals> totals) {
        Deque<Half> open = new ArrayDeque<>();
        for (Period half : halves) {
            Optional<SortedMap<String, ClusterSums>> cached = runs.isAsStored(Days.of(half, rules.zone()))
                    ? cache.read(half, runs.store().versions())
                    : Optional.empty();
            cached.ifPresentOrElse(
                    found -> sums.put(half, found),
                    () -> open.add(new Half(new CountingRules(half, rules.zone(), Counting.PERIOD, rules.clusters()))));
        }
        Stream<Period> wanted =
                Stream.concat(open.stream().map(half -> half.days), totals.map(any -> rules.period()).stream());
        NavigableSet<LocalDate> days =
                new TreeSet<>(runs.daysWithRunsIn(new Days(wanted.flatMap(Period::days), rules.zone())));
        if (totals.isPresent()) {
            runs.daysWithOpenRuns()
                    .filter(day -> !day.isAfter(rules.period().first()))
                    .forEach(days::add);
        }

        RunCounter counter = new RunCounter(rules);
        // A half month is finished as soon as its last runs are in, so that few are in memory at once.
        while (!open.isEmpty()) {
            SortedSet<LocalDate> next =
                    days.headSet(RunTimes.dayOf(open.getFirst().days.endSecond(rules.zone()) - 1), true);
            add(next, List.copyOf(open), totals, counter);
            next.clear();
            finish(open.removeFirst());
        }
        add(days, List.of(), totals, counter);
        totals.ifPresent(all -> {
            all.collectors().forEach(RunCollector::finish);
            all.statistics().note(ReadStatistics.Oddity.IMPOSSIBLE, counter.impossible());
        });
        return Collections.unmodifiableMap(sums);
    }

    private void add(Collection<LocalDate> days, List<Half> halves, Optional<RunTotals> totals, RunCounter counter) {
        runs.process(
                days,
                (day, records) -> {
                    long reach = records.stream()
                            .mapToLong(run -> run.times().until())
                            .max()
                            .orElse(0);
                    List<Half> touched = halves.stream()
                            .filter(half -> half.seconds.touches(RunTimes.startOf(day), reach))
                            .toList();
                    for (int from = 0; from < records.size(); from += RUNS_IN_LOT) {
                        List<RunRecord> lot = records.subList(from, Math.min(records.size(), from + RUNS_IN_LOT));
                        touched.forEach(half -> half.add(lot));
                        totals.ifPresent(all -> all.addAll(counter.inPeriod(lot)));
                    }
                    totals.ifPresent(all -> counter.spentRunaways(records).forEach(all::addRunaway));
                    return day;
                },
                added -> {});
    }

    private void finish(Half half) {
        half.usage.finish();
        sums.put(half.days, half.usage.sumsOf(half.days));
        fresh.add(half.days);
    }

    /** Keeps the new sums for later commands. {@code files} are those of the store after the import has been committed. */
    void keep(NavigableMap<LocalDate, FileVersion> files) {
        Set<LocalDate> lost = runs.lostDays();
        fresh.stream()
                .filter(half -> half.days().noneMatch(lost::contains))
                .forEach(half -> cache.write(half, files, requireNonNull(sums.get(half))));
    }
}
