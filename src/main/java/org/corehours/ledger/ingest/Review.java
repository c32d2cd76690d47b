package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.corehours.platform.StopSignal;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunStore;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Days;
import org.corehours.usage.NetId;

/** One pass over the days that an input concerns. It finds what storing the input would change, and what is still to be asked for. */
final class Review {

    private final ImportPlan plan;
    private final RunStore store;
    private final Days period;
    private final long listedUntil;
    private final boolean compares;

    final Comparison comparison;
    final WantedJobs wanted = new WantedJobs();

    /** The travellers that this pass has found. If there are any, the pass must be repeated with a merger that knows them. */
    final Travellers found = new Travellers();

    /** How many runs each day would have, for the days that would change. */
    final SortedMap<LocalDate, Long> changed = new TreeMap<>();

    /** The clusters of the listed runs, and of the stored runs on the listed days, under Slurm's names. */
    final Set<String> listedClusters = new TreeSet<>();

    final Set<String> storedClusters = new TreeSet<>();

    /** The first two people who have a listed run. */
    final Set<NetId> firstUsers = new HashSet<>();

    /** The listed runs in the period, their records that are copies, and their payloads that could not be decoded. */
    long counted;

    long duplicates;
    long undecodable;

    /** The first second at which a listed run ended. */
    long firstEnd = Long.MAX_VALUE;

    Review(Merger merger, SortedSet<LocalDate> days, RunStore store, ImportPlan plan, StopSignal stop) {
        this.plan = plan;
        this.store = store;
        this.period = Days.of(plan.rules().period(), plan.rules().zone());
        this.listedUntil = plan.listed().stretches().stream()
                .mapToLong(each -> each.endSecond(plan.rules().zone()))
                .max()
                .orElse(0);
        this.compares =
                !plan.has(ImportPlan.Option.LISTS_JOBS) && days.stream().anyMatch(store.versions()::containsKey);
        this.comparison = new Comparison(plan);
        InOrder.process(
                days.stream().sorted(Comparator.reverseOrder()).iterator(),
                merger::recordsOn,
                day -> Map.entry(day, merger.on(day)),
                day -> {
                    stop.check();
                    review(day.getKey(), day.getValue());
                });
        merger.ofTravellers().forEach(this::review);
    }

    private void review(LocalDate day, List<Match> matches) {
        found.search(day, matches, plan.rules().clusters());
        long runs = 0;
        boolean differs = false;
        for (Match match : matches) {
            review(match);
            RunRecord accepted = match.accepted(plan);
            runs += accepted == null ? 0 : 1;
            differs = differs || !Objects.equals(accepted, match.stored());
        }
        FileVersion file = store.versions().get(day);
        if (differs || (file != null && file.runs() != runs)) {
            changed.put(day, runs);
        }
    }

    private void review(Match match) {
        RunRecord run = match.merged();
        RunTimes times = run.times();
        if (compares) {
            comparison.add(match);
        }
        if (match.stored() != null && plan.lists(run)) {
            storedClusters.add(match.stored().names().cluster());
        }
        if (match.isListed()) {
            duplicates += match.copies() - 1;
            if (firstUsers.size() < 2) {
                firstUsers.add(run.names().user());
            }
            if (plan.lists(run)) {
                listedClusters.add(run.names().cluster());
                firstEnd = Math.min(firstEnd, times.isOpen() ? Long.MAX_VALUE : times.finish());
            }
            if (period.touches(times.begin(), Math.max(times.begin() + 1, times.until()))) {
                counted++;
                undecodable += match.undecodable() ? 1 : 0;
            }
        }
        if (plan.has(ImportPlan.Option.FROM_SACCT)) {
            want(match);
        }
    }

    /** A run that has not ended is in every later listing. If it is not, it has changed, as when a runaway is mended. */
    private void want(Match match) {
        RunRecord run = match.merged();
        RunTimes times = run.times();
        boolean needsSteps =
                !run.steps().fetched() || (plan.has(ImportPlan.Option.REFRESH) && !plan.listsAllStepsOf(run));
        if (match.isListed()
                && times.hasEnded()
                && needsSteps
                && plan.stepsOf().touches(times.start(), times.reach())) {
            wanted.add(run.names(), true);
        } else if (!match.isListed() && match.stored() != null && times.isOpen() && times.start() < listedUntil) {
            wanted.add(run.names(), false);
        }
    }
}
