package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.corehours.records.store.RunNames;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.ClusterRules;

/**
 * The jobs whose records lie in the files of several days, and must still meet. Slurm moves a Start when nodes take long to
 * boot, {@code sacct -T} cuts it, and the runs of a resized job share their steps.
 */
final class Travellers {

    /** A run that was submitted before the day on which it started. Only such a run can have a copy on an earlier day. */
    private record Waiter(String cluster, RunNames names, long submit, LocalDate day) {}

    private final SortedMap<LocalDate, Set<String>> ids = new TreeMap<>();
    private final Map<String, List<Waiter>> waiters = new HashMap<>();

    Set<LocalDate> days() {
        return ids.keySet();
    }

    boolean has(LocalDate day, RunRecord run) {
        Set<String> own = ids.getOrDefault(day, Set.of());
        return own.contains(run.names().id()) || own.contains(run.names().rawId());
    }

    /** Looks for travellers among a day's runs. The days must come latest first. */
    void search(LocalDate day, List<Match> runs, ClusterRules clusters) {
        long dayAfter = RunTimes.startOf(day.plusDays(1));
        waiters.values().removeIf(own -> own.stream().allMatch(waiter -> waiter.submit >= dayAfter));
        for (Match match : runs) {
            RunRecord run = match.merged();
            RunTimes times = run.times();
            if (run.isResized() && times.finish() >= dayAfter) {
                add(day, run.names());
                add(RunTimes.dayOf(times.finish()), run.names());
            }
            forEachId(
                    run.names(),
                    id -> waiters.getOrDefault(id, List.of()).forEach(waiter -> {
                        if (waiter.submit == times.submit()
                                && !waiter.day.equals(day)
                                && waiter.cluster.equals(run.clusterIn(clusters))) {
                            Stream.of(day, waiter.day)
                                    .forEach(each ->
                                            Stream.of(run.names(), waiter.names).forEach(names -> add(each, names)));
                        }
                    }));
            if (times.hasSubmit() && times.submit() < RunTimes.startOf(day)) {
                Waiter waiter = new Waiter(run.clusterIn(clusters), run.names(), times.submit(), day);
                forEachId(
                        run.names(),
                        id -> waiters.computeIfAbsent(id, absent -> new ArrayList<>(1))
                                .add(waiter));
            }
        }
    }

    private void add(LocalDate day, RunNames names) {
        forEachId(names, ids.computeIfAbsent(day, absent -> new HashSet<>())::add);
    }

    private static void forEachId(RunNames names, Consumer<String> action) {
        action.accept(names.id());
        if (!names.rawId().isEmpty() && !names.rawId().equals(names.id())) {
            action.accept(names.rawId());
        }
    }
}
