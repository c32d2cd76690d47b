package org.corehours.ledger;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.Unfinished;

/**
 * What is on record about a half month. A cluster that had no run in the export is not listed.
 *
 * @param zone the time zone in which its days began; release 1.0.0 did not record it
 */
public record HalfMonth(Period days, Optional<ZoneId> zone, Origin origin, SortedMap<String, Cluster> clusters) {
    /**
     * One cluster's part of the half month.
     *
     * @param missing the days that this record lacks
     * @param daily each account's usage on each day; release 1.0.0 did not record it
     * @param dailyByQos the same usage by QOS and then by account; it lacks the usage whose QOS is not on record
     */
    public record Cluster(
            List<LocalDate> missing,
            List<HistoryRow> rows,
            Optional<SortedMap<String, List<Amounts>>> daily,
            SortedMap<String, SortedMap<String, List<Amounts>>> dailyByQos,
            Unfinished unfinished) {
        /** A record that says that the cluster had no usage, except perhaps on the missing days. */
        static Cluster idle(List<LocalDate> missing) {
            return new Cluster(missing, List.of(), Optional.of(new TreeMap<>()), new TreeMap<>(), Unfinished.NONE);
        }

        public Amounts total() {
            return rows.stream().map(HistoryRow::amounts).reduce(Amounts.ZERO, Amounts::plus);
        }

        /** The CPU time and GPU time of the runs that had ended, which no correction in Slurm is expected to change. */
        Amounts finished() {
            return total().minus(unfinished.all());
        }

        long jobs() {
            return rows.stream().mapToLong(HistoryRow::jobs).sum();
        }

        boolean hasDay(LocalDate day) {
            return !missing.contains(day);
        }

        /** The usage of all accounts on one day. It is empty if the record has no daily figures. */
        Optional<Amounts> on(LocalDate day) {
            return daily.map(accounts ->
                    accounts.values().stream().map(own -> own.get(indexOf(day))).reduce(Amounts.ZERO, Amounts::plus));
        }

        /** The same figures, where another record shows that some of the lacking days were idle. */
        Cluster withDaysOf(Cluster other) {
            return new Cluster(
                    missing.stream().filter(other.missing::contains).toList(), rows, daily, dailyByQos, unfinished);
        }

        private Cluster withRows(UnaryOperator<HistoryRow> change) {
            return new Cluster(missing, rows.stream().map(change).toList(), daily, dailyByQos, unfinished);
        }

        private Cluster plus(Cluster other) {
            SortedMap<String, SortedMap<String, List<Amounts>>> byQos = new TreeMap<>(dailyByQos);
            other.dailyByQos.forEach((qos, accounts) -> byQos.merge(qos, accounts, Cluster::sumOf));
            return new Cluster(
                    withDaysOf(other).missing,
                    Stream.concat(rows.stream(), other.rows.stream()).toList(),
                    daily.flatMap(own -> other.daily.map(more -> sumOf(own, more))),
                    byQos,
                    unfinished.plus(other.unfinished));
        }

        private static SortedMap<String, List<Amounts>> sumOf(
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
    }

    public static HalfMonth unknown(Period days) {
        return new HalfMonth(days, Optional.empty(), Origin.NONE, new TreeMap<>());
    }

    /** The position of a day in the daily figures of its half month. */
    static int indexOf(LocalDate day) {
        return day.getDayOfMonth() - Period.halfMonthOf(day).first().getDayOfMonth();
    }

    public List<HistoryRow> rows() {
        return unsortedRows().sorted(HistoryRow.ORDER).toList();
    }

    public Stream<HistoryRow> unsortedRows() {
        return clusters.values().stream().flatMap(cluster -> cluster.rows.stream());
    }

    /** The same figures, with each row under the affiliation that the function gives it. */
    HalfMonth affiliated(Function<HistoryRow, Affiliation> affiliation) {
        SortedMap<String, Cluster> changed = new TreeMap<>(clusters);
        changed.replaceAll((name, cluster) -> cluster.withRows(row -> row.with(affiliation.apply(row))));
        return new HalfMonth(days, zone, origin, changed);
    }

    /** Whether the cluster had runs on every day. Without daily figures, a run for each day is taken to show that. */
    boolean isBusy(String name) {
        Cluster cluster = clusters.get(name);
        return cluster != null
                && (cluster.daily.isPresent()
                        ? days.days().allMatch(day -> hasUsageOn(cluster, day))
                        : cluster.jobs() >= days.length());
    }

    /** Whether the record has this day for the cluster, with a run on it. */
    boolean hasRunOn(String name, LocalDate day) {
        Cluster cluster = clusters.get(name);
        return cluster != null && cluster.hasDay(day) && hasUsageOn(cluster, day);
    }

    private static boolean hasUsageOn(Cluster cluster, LocalDate day) {
        return cluster.daily
                .map(daily -> daily.values().stream()
                        .anyMatch(own -> !own.get(indexOf(day)).isNothing()))
                .orElse(!cluster.rows.isEmpty());
    }

    /** Whether the record has this day for some cluster. */
    boolean hasDay(LocalDate day) {
        return clusters.values().stream().anyMatch(cluster -> cluster.hasDay(day));
    }

    boolean hasAnyDay() {
        return clusters.values().stream().anyMatch(cluster -> cluster.missing.size() < days.length());
    }

    /** Whether its days began at other moments than they do in the other time zone. */
    public boolean isShiftedFrom(ZoneId other) {
        return zone.filter(own -> days.startSecond(own) != days.startSecond(other)
                        || days.endSecond(own) != days.endSecond(other))
                .isPresent();
    }

    /** The same record under today's names, so that a cluster which has become an alias is not counted twice. */
    HalfMonth renamed(UnaryOperator<String> today) {
        SortedMap<String, Cluster> renamed = new TreeMap<>();
        clusters.forEach((name, cluster) ->
                renamed.merge(today.apply(name), cluster.withRows(row -> row.on(today.apply(name))), Cluster::plus));
        return new HalfMonth(days, zone, origin, renamed);
    }
}
