package org.corehours.ledger;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;

/**
 * What is on record about a half month. A cluster is listed if it has a run in it, or if one of its days has been judged.
 *
 * @param zone the time zone in which an earlier release added it up; it is empty if its days begin in today's zone
 */
public record HalfMonth(Period days, Optional<ZoneId> zone, SortedMap<String, Cluster> clusters) {

    /**
     * One cluster's part of the half month.
     *
     * @param judged true for each day that is recorded, and false for each day that seemed to lack runs
     * @param fromHistory whether the sums are those of an earlier release, and not of stored runs
     */
    public record Cluster(ClusterSums sums, Map<LocalDate, Boolean> judged, boolean fromHistory) {

        public List<HistoryRow> rows() {
            return sums.rows();
        }

        boolean hasDay(LocalDate day) {
            return judged.getOrDefault(day, false);
        }

        public boolean hasAnyDay() {
            return judged.containsValue(true);
        }

        private boolean hasUsageOn(LocalDate day) {
            return sums.daily()
                    .map(daily -> daily.values().stream()
                            .anyMatch(own -> !own.get(indexOf(day)).isNothing()))
                    .orElse(!rows().isEmpty());
        }
    }

    static HalfMonth unknown(Period days) {
        return new HalfMonth(days, Optional.empty(), new TreeMap<>());
    }

    /** The position of a day in the daily figures of its half month. */
    static int indexOf(LocalDate day) {
        return day.getDayOfMonth() - Period.halfMonthOf(day).first().getDayOfMonth();
    }

    public List<HistoryRow> rows() {
        return unsortedRows().sorted(HistoryRow.ORDER).toList();
    }

    public Stream<HistoryRow> unsortedRows() {
        return clusters.values().stream().flatMap(cluster -> cluster.rows().stream());
    }

    /** The same figures, with each row under the affiliation that it has in this half month. */
    HalfMonth affiliated(Affiliations affiliations) {
        SortedMap<String, Cluster> changed = new TreeMap<>(clusters);
        changed.replaceAll((name, cluster) -> new Cluster(
                cluster.sums.withRows(row -> row.with(affiliations.of(days, row.key()))),
                cluster.judged,
                cluster.fromHistory));
        return new HalfMonth(days, zone, changed);
    }

    /** Whether the cluster had runs on every day. Without daily figures, a run for each day is taken to show that. */
    boolean isBusy(String name) {
        Cluster cluster = clusters.get(name);
        return cluster != null
                && (cluster.sums.daily().isPresent()
                        ? days.days().allMatch(cluster::hasUsageOn)
                        : cluster.rows().stream().mapToLong(HistoryRow::jobs).sum() >= days.length());
    }

    /** Whether the record has this day for the cluster, with a run on it. */
    boolean hasRunOn(String name, LocalDate day) {
        return hasDay(name, day) && requireNonNull(clusters.get(name)).hasUsageOn(day);
    }

    boolean hasDay(String name, LocalDate day) {
        Cluster cluster = clusters.get(name);
        return cluster != null && cluster.hasDay(day);
    }

    /** Whether the record has this day for some cluster. */
    boolean hasDay(LocalDate day) {
        return clusters.values().stream().anyMatch(cluster -> cluster.hasDay(day));
    }

    boolean hasAnyDay() {
        return clusters.values().stream().anyMatch(Cluster::hasAnyDay);
    }

    /** The clusters whose sums are those of an earlier release. */
    public Set<String> fromHistory() {
        return clusters.keySet().stream()
                .filter(name -> requireNonNull(clusters.get(name)).fromHistory)
                .collect(Collectors.toSet());
    }

    /** Whether its days began at other moments than they do in the other time zone. */
    public boolean isShiftedFrom(ZoneId other) {
        return zone.filter(own -> days.startSecond(own) != days.startSecond(other)
                        || days.endSecond(own) != days.endSecond(other))
                .isPresent();
    }
}
