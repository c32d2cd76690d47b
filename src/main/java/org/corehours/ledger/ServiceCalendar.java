package org.corehours.ledger;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Period;

/**
 * The one rule that says whether a cluster's day is recorded, not in service or missing.
 *
 * <ul>
 *   <li>A day on which the cluster has a recorded run is recorded.
 *   <li>A day in a gap that an administrator has accepted is not in service. If the cluster has no run before such a gap,
 *       it was new, and all earlier days are not in service too. The same holds for the days after a retired cluster.
 *       A busy cluster is also new or retired if the records show it idle, on that side, while other clusters worked.
 *   <li>Any other day that the cluster's record has is recorded.
 *   <li>A day is not judged for a cluster that had no run in the input. If that cluster is never busy, and the record has the day for
 *       another cluster, the day is recorded as idle. A busy cluster was more likely left out of the export.
 *   <li>Every other day is missing.
 * </ul>
 */
final class ServiceCalendar {
    private static final int IDLE_DAYS_OF_PROOF = 4;

    private final Map<Period, HalfMonth> halves = new HashMap<>();
    private final List<Gap> accepted;
    private final Period span;
    private final SortedSet<String> clusters = new TreeSet<>();
    private final Set<String> busy = new HashSet<>();
    private final Map<String, Period> lifetimes = new HashMap<>();
    private final Map<String, NavigableSet<LocalDate>> missing = new HashMap<>();

    /** The days on which no cluster is recorded, although some cluster may have been in service. */
    private final NavigableSet<LocalDate> blank = new TreeSet<>();

    /** The {@code span} is all the days that the calendar is asked about. The records are in order. */
    ServiceCalendar(Period span, List<HalfMonth> records, List<Gap> accepted) {
        this.span = span;
        this.accepted =
                accepted.stream().filter(gap -> gap.days().overlaps(span)).toList();
        for (HalfMonth half : records) {
            halves.put(half.days(), half);
            clusters.addAll(half.clusters().keySet());
            half.clusters().keySet().stream().filter(half::isBusy).forEach(busy::add);
        }
        for (String cluster : clusters) {
            lifetimes.put(cluster, lifetime(cluster));
            missing.put(
                    cluster,
                    span.days()
                            .filter(day -> state(cluster, day) == DayState.MISSING)
                            .collect(Collectors.toCollection(TreeSet::new)));
        }
        span.days()
                .filter(day -> !halfOf(day).hasDay(day))
                .filter(day -> clusters.isEmpty() || missing.values().stream().anyMatch(days -> days.contains(day)))
                .forEach(blank::add);
    }

    DayState state(String cluster, LocalDate day) {
        HalfMonth half = halfOf(day);
        if (!existed(cluster, day) || (isShutDown(cluster, day) && !half.hasRunOn(cluster, day))) {
            return DayState.NOT_IN_SERVICE;
        }
        boolean recorded = Optional.ofNullable(half.clusters().get(cluster))
                .map(own -> own.judged().get(day))
                .orElseGet(() -> !busy.contains(cluster) && half.hasDay(day));
        return recorded ? DayState.RECORDED : DayState.MISSING;
    }

    /** Is false only before the start of a new cluster, and after the end of a retired one. */
    boolean existed(String cluster, LocalDate day) {
        Period lifetime = lifetimes.get(cluster);
        return lifetime == null || lifetime.contains(day);
    }

    /**
     * The days on which a cluster is missing before its first run or after its last, although other clusters are recorded.
     * The cluster was probably new or retired, but only an administrator can say so.
     */
    List<Gap> possibleAbsences() {
        List<Gap> absences = new ArrayList<>();
        for (String cluster : clusters) {
            List<LocalDate> days = requireNonNull(missing.get(cluster)).stream()
                    .filter(day -> halfOf(day).hasDay(day))
                    .toList();
            if (!days.isEmpty()) {
                use(cluster).stream()
                        .flatMap(use -> Stream.<Predicate<LocalDate>>of(use.first()::isAfter, use.last()::isBefore))
                        .flatMap(side ->
                                Period.spanning(days.stream().filter(side).toList()).stream())
                        .forEach(side -> absences.add(new Gap(Optional.of(cluster), side)));
            }
        }
        return absences;
    }

    /** From the cluster's first recorded run to its last. */
    private Optional<Period> use(String cluster) {
        return Period.spanning(
                span.days().filter(day -> halfOf(day).hasRunOn(cluster, day)).toList());
    }

    SortedSet<String> clusters() {
        return Collections.unmodifiableSortedSet(clusters);
    }

    /**
     * From the first to the last of these days that is missing for one of the clusters. A day that is recorded for no
     * cluster at all counts too, because nobody knows which clusters were used on it.
     */
    Optional<Period> missingSpan(Collection<String> used, Period days) {
        List<LocalDate> ends = Stream.concat(
                        Stream.of(blank), used.stream().flatMap(cluster -> Stream.ofNullable(missing.get(cluster))))
                .map(all -> all.subSet(days.first(), true, days.last(), true))
                .filter(some -> !some.isEmpty())
                .flatMap(some -> Stream.of(some.first(), some.last()))
                .toList();
        return Period.spanning(ends);
    }

    private HalfMonth halfOf(LocalDate day) {
        Period days = Period.halfMonthOf(day);
        return Objects.requireNonNullElseGet(halves.get(days), () -> HalfMonth.unknown(days));
    }

    private boolean isShutDown(String cluster, LocalDate day) {
        return accepted.stream().anyMatch(gap -> gap.days().contains(day) && gap.canBeOutageOf(cluster));
    }

    private Period lifetime(String cluster) {
        List<Period> gaps = accepted.stream()
                .filter(gap -> gap.cluster().equals(Optional.of(cluster)))
                .map(Gap::days)
                .toList();
        return use(cluster)
                .map(use -> {
                    boolean isNew = gaps.stream().anyMatch(gap -> !gap.first().isAfter(use.first()))
                            || wasIdleAlone(cluster, use.first()::isAfter);
                    boolean isRetired =
                            gaps.stream().anyMatch(gap -> !gap.last().isBefore(use.last()))
                                    || wasIdleAlone(cluster, use.last()::isBefore);
                    return new Period(isNew ? use.first() : LocalDate.MIN, isRetired ? use.last() : LocalDate.MAX);
                })
                .orElse(new Period(LocalDate.MIN, LocalDate.MAX));
    }

    /** Whether exports that included a busy cluster show several of these days on which only other clusters had runs. */
    private boolean wasIdleAlone(String cluster, Predicate<LocalDate> side) {
        return busy.contains(cluster)
                && span.days()
                                .filter(side)
                                .filter(day -> halfOf(day).hasDay(cluster, day))
                                .filter(day -> clusters.stream()
                                        .anyMatch(other -> halfOf(day).hasRunOn(other, day)))
                                .count()
                        >= IDLE_DAYS_OF_PROOF;
    }
}
