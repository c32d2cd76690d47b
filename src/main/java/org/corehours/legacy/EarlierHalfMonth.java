package org.corehours.legacy;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.ledger.EarlierHistory;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.HalfSponsors;
import org.corehours.ledger.Member;
import org.corehours.ledger.Origin;
import org.corehours.usage.Amounts;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;

/**
 * A half month as a release before 2.0.0 stored it.
 *
 * @param unfinished for each cluster, the usage of the runs that had not ended, which may have shrunk since
 */
record EarlierHalfMonth(HalfMonth half, Origin origin, Map<String, Amounts> unfinished) implements EarlierHistory.Half {

    /** The store is used for a cluster if it has at least the old hours of the runs that had ended. Otherwise the old sums are. */
    @Override
    public HalfMonth complete(HalfMonth fromStore) {
        SortedMap<String, HalfMonth.Cluster> chosen = new TreeMap<>(fromStore.clusters());
        half.clusters().forEach((name, old) -> {
            HalfMonth.Cluster stored = fromStore.clusters().get(name);
            Amounts finished = old.sums().total().minus(unfinished.getOrDefault(name, Amounts.ZERO));
            boolean storeSuffices = stored != null
                    && (stored.hasAnyDay() || !old.hasAnyDay())
                    && !finished.exceeds(stored.sums().total());
            chosen.put(
                    name,
                    storeSuffices
                            ? new HalfMonth.Cluster(
                                    requireNonNull(stored).sums(), eitherOf(stored.judged(), old.judged()), false)
                            : old);
        });
        boolean anyFromHistory = chosen.values().stream()
                .anyMatch(cluster -> cluster.fromHistory() && !cluster.rows().isEmpty());
        return new HalfMonth(half.days(), anyFromHistory ? half.zone() : Optional.empty(), chosen);
    }

    private static Map<LocalDate, Boolean> eitherOf(Map<LocalDate, Boolean> one, Map<LocalDate, Boolean> other) {
        Map<LocalDate, Boolean> days = new HashMap<>(one);
        other.forEach((day, isRecorded) -> days.merge(day, isRecorded, Boolean::logicalOr));
        return days;
    }

    @Override
    public HalfSponsors sponsors() {
        return new HalfSponsors(
                origin,
                half.unsortedRows()
                        .collect(Collectors.toMap(
                                row -> Member.of(row.key()), HistoryRow::affiliation, (first, second) -> first)));
    }

    /** The same record under today's names, so that a cluster which has become an alias is not counted twice. */
    EarlierHalfMonth renamed(UnaryOperator<String> today) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        half.clusters()
                .forEach((name, old) -> clusters.merge(
                        today.apply(name),
                        new HalfMonth.Cluster(
                                old.sums().withRows(row -> row.on(today.apply(name))), old.judged(), true),
                        EarlierHalfMonth::sumOf));
        Map<String, Amounts> open = new HashMap<>();
        unfinished.forEach((name, amounts) -> open.merge(today.apply(name), amounts, Amounts::plus));
        return new EarlierHalfMonth(new HalfMonth(half.days(), half.zone(), clusters), origin, open);
    }

    private static HalfMonth.Cluster sumOf(HalfMonth.Cluster one, HalfMonth.Cluster other) {
        SortedMap<String, SortedMap<String, List<Amounts>>> byQos =
                new TreeMap<>(one.sums().dailyByQos());
        other.sums().dailyByQos().forEach((qos, accounts) -> byQos.merge(qos, accounts, EarlierHalfMonth::sumOfDays));
        ClusterSums sums = new ClusterSums(
                Stream.concat(one.rows().stream(), other.rows().stream()).toList(),
                one.sums().daily().flatMap(own -> other.sums().daily().map(more -> sumOfDays(own, more))),
                byQos,
                List.of());
        return new HalfMonth.Cluster(sums, eitherOf(one.judged(), other.judged()), true);
    }

    private static SortedMap<String, List<Amounts>> sumOfDays(
            SortedMap<String, List<Amounts>> own, SortedMap<String, List<Amounts>> more) {
        SortedMap<String, List<Amounts>> sums = new TreeMap<>(own);
        more.forEach((account, days) -> sums.merge(
                account,
                days,
                (a, b) -> IntStream.range(0, a.size())
                        .mapToObj(day -> a.get(day).plus(b.get(day)))
                        .toList()));
        return sums;
    }

    static HalfMonth.Cluster cluster(ClusterSums sums, Period days, List<LocalDate> missing) {
        return new HalfMonth.Cluster(
                sums, days.days().collect(Collectors.toMap(Function.identity(), day -> !missing.contains(day))), true);
    }
}
