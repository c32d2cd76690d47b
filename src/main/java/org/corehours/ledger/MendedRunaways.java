package org.corehours.ledger;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.corehours.usage.Amounts;
import org.corehours.usage.Counting;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.Unfinished;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/**
 * Takes the hours of mended runaway jobs out of the history, also out of the half months that the input does not have.
 * When Slurm mends a runaway job, it sets the job's end to its start, so all its hours vanish.
 */
final class MendedRunaways {
    private static final double LEAST_SHARE_GONE = 0.9;

    private MendedRunaways() {}

    /** A key's runaways were mended if the input has a whole half month in which both they and their hours are gone. */
    static Past takenOutOf(Past past, UsageAccumulator usage, InputCoverage input) {
        Set<UsageKey> mended = new HashSet<>();
        for (Period half : usage.rules().period().halfMonths()) {
            past.get(half).clusters().forEach((cluster, recorded) -> {
                if (!recorded.unfinished().runaways().isEmpty()
                        && usage.rules().counting() == Counting.PERIOD
                        && half.days().allMatch(day -> input.covers(cluster, day) && !input.mayBePurged(day))) {
                    mended.addAll(goneFrom(usage, half, cluster, recorded));
                }
            });
        }
        Map<Period, HalfMonth> halves = new HashMap<>(past.halves());
        halves.replaceAll((days, half) -> mended.isEmpty() ? half : without(half, mended));
        return new Past(past.span(), halves, past.acceptedGaps());
    }

    private static List<UsageKey> goneFrom(
            UsageAccumulator usage, Period half, String cluster, HalfMonth.Cluster recorded) {
        Map<UsageKey, Long> fall = new HashMap<>();
        recorded.rows().forEach(row -> fall.merge(row.key(), row.amounts().cpu(), Long::sum));
        usage.in(half)
                .forEach(read -> fall.merge(read.key(), -read.totals().amounts().cpu(), Long::sum));
        usage.unfinished(cluster, half).runaways().forEach(stillRunning -> fall.remove(stillRunning.on(cluster)));
        return recorded.unfinished().runaways().stream()
                .filter(runaway -> (double) fall.getOrDefault(runaway.on(cluster), 0L)
                        >= LEAST_SHARE_GONE * (double) runaway.total().cpu())
                .map(runaway -> runaway.on(cluster))
                .toList();
    }

    private static HalfMonth without(HalfMonth half, Set<UsageKey> mended) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>(half.clusters());
        half.clusters()
                .forEach((name, recorded) -> recorded.unfinished().runaways().stream()
                        .filter(runaway -> mended.contains(runaway.on(name)))
                        .forEach(runaway -> clusters.computeIfPresent(
                                name, (same, cluster) -> without(cluster, runaway.on(name), runaway))));
        return new HalfMonth(half.days(), half.zone(), half.origin(), clusters);
    }

    private static HalfMonth.Cluster without(HalfMonth.Cluster cluster, UsageKey key, Unfinished.Runaway runaway) {
        Amounts gone = runaway.total();
        List<HistoryRow> rows = cluster.rows().stream()
                .map(row -> row.key().equals(key)
                        // The record does not say which GPU models the runaway held, so the models become unknown.
                        ? new HistoryRow(
                                key,
                                row.affiliation(),
                                Math.max(1, row.jobs() - 1),
                                row.amounts().minus(gone),
                                gone.gpu() > 0 ? Map.of() : row.models())
                        : row)
                .filter(row -> !row.key().equals(key) || !row.amounts().isNothing())
                .toList();
        Optional<SortedMap<String, List<Amounts>>> daily = cluster.daily().map(accounts -> {
            SortedMap<String, List<Amounts>> rest = new TreeMap<>(accounts);
            rest.computeIfPresent(
                    key.account(),
                    (account, days) -> IntStream.range(0, days.size())
                            .mapToObj(day -> days.get(day).minus(runaway.daily().get(day)))
                            .toList());
            return rest;
        });
        return new HalfMonth.Cluster(
                cluster.missing(),
                rows,
                daily,
                cluster.dailyByQos(),
                new Unfinished(
                        cluster.unfinished().all().minus(gone),
                        cluster.unfinished().runaways().stream()
                                .filter(other -> !other.equals(runaway))
                                .toList()));
    }
}
