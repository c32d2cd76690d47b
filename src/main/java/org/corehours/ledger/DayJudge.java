package org.corehours.ledger;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.store.Coverage;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.Period;

/**
 * Judges the days that a command has listed. Each becomes recorded, unless it lies in a gap, where having no runs does not
 * mean that nothing ran. Days that were not listed stay as they were judged before.
 */
final class DayJudge {

    /** An accepted shutdown may turn out to last this many days longer, and is still accepted. */
    private static final int MOST_FURTHER_DAYS = 7;

    private final Period period;
    private final PastUsage past;
    private final InputScope input;
    private final LedgerRules rules;
    private final List<Gap> gapsInPeriod;
    private final SortedMap<String, SortedMap<LocalDate, Boolean>> judged = new TreeMap<>();

    /** {@code sums} has every half month of the span. */
    DayJudge(
            Period period,
            Map<Period, SortedMap<String, ClusterSums>> sums,
            PastUsage past,
            InputScope input,
            LedgerRules rules) {
        this.period = period;
        this.past = past;
        this.input = input;
        this.rules = rules;
        past.coverage().clusters().forEach((cluster, days) -> judged.put(cluster, new TreeMap<>(days)));

        List<LocalDate> listed = input.days().stream()
                .filter(day -> past.span().contains(day) && !day.isAfter(rules.today()))
                .toList();
        WindowGaps ofPeriod = new WindowGaps(period, sums, rules);
        this.gapsInPeriod = ofPeriod.gaps();
        List<LocalDate> inPeriod = listed.stream().filter(period::contains).toList();
        judge(inPeriod, ofPeriod, this::isAccepted);

        List<LocalDate> before = listed.stream()
                .filter(day -> day.isBefore(period.first()) && !day.isBefore(input.firstDay()))
                .toList();
        if (!before.isEmpty()) {
            // These days are judged together with the period, because a few days alone cannot show that a cluster is
            // busy.
            WindowGaps wide = new WindowGaps(new Period(startOfMissingDays(before.get(0)), period.last()), sums, rules);
            judge(before, wide, gap -> wasAccepted(gap) || isOutsideLifetime(gap, wide));
            wide.gaps().stream()
                    .filter(gap -> countsInPeriod(gap, wide) && !wasRecorded(gap) && !isAccepted(gap))
                    .forEach(gap -> markMissing(gap, inPeriod));
        }
    }

    /** Goes back over the days that are missing, so that the end of a long gap is not taken for a short one. */
    private LocalDate startOfMissingDays(LocalDate from) {
        LocalDate first = from;
        while (first.isAfter(past.span().first()) && past.coverage().isMissing(first.minusDays(1))) {
            first = first.minusDays(1);
        }
        return first;
    }

    private void judge(List<LocalDate> days, WindowGaps window, Predicate<Gap> isAccepted) {
        List<Gap> gaps = window.gaps();
        Set<String> clusters = new TreeSet<>(input.clusters());
        gaps.forEach(gap -> gap.cluster().ifPresent(clusters::add));
        for (String cluster : clusters) {
            Set<LocalDate> lacking = gaps.stream()
                    .filter(gap -> gap.includes(Optional.of(cluster)) && !wasRecorded(gap))
                    .filter(gap -> !(isAccepted.test(gap) && gap.canBeOutageOf(cluster)))
                    .flatMap(gap -> window.withLooseEnds(gap).days())
                    .collect(Collectors.toSet());
            Map<LocalDate, Boolean> own = daysOf(cluster);
            days.stream()
                    .filter(day -> lacking.contains(day) || input.clusters().contains(cluster))
                    .forEach(day -> own.put(day, !lacking.contains(day)));
        }
    }

    /**
     * Whether one cluster's gap makes days of the period missing, although the period alone may not show it. That is so if the
     * cluster has only just stopped, or if the gap comes from an allocation's earlier days, which are asked for again.
     */
    private boolean countsInPeriod(Gap gap, WindowGaps window) {
        return window.followsAllRuns(gap)
                ? !beginsWellBeforePeriod(gap)
                : gap.days().first().isBefore(period.first())
                        && input.allocationsFrom()
                                .filter(period.first()::isAfter)
                                .isPresent();
    }

    private void markMissing(Gap gap, List<LocalDate> days) {
        gap.cluster()
                .ifPresent(cluster -> days.stream()
                        .filter(gap.days()::contains)
                        .forEach(day -> daysOf(cluster).put(day, false)));
    }

    private Map<LocalDate, Boolean> daysOf(String cluster) {
        return judged.computeIfAbsent(cluster, absent -> new TreeMap<>());
    }

    private boolean beginsWellBeforePeriod(Gap gap) {
        return gap.days().first().plusDays(rules.mostGapDays()).isBefore(period.first());
    }

    /**
     * Whether the cluster began or ended before the period, while other clusters worked. Nobody is asked about that, unless an
     * allocation has those days, where a cluster that sacct left out would give a wrong balance.
     */
    private boolean isOutsideLifetime(Gap gap, WindowGaps window) {
        boolean isInAllocation = input.allocationsFrom()
                .filter(first -> !first.isAfter(gap.days().last()))
                .isPresent();
        boolean isBeforeFirstRun =
                window.precedesAllRuns(gap) && gap.days().last().isBefore(period.first());
        boolean isAfterLastRun = window.followsAllRuns(gap) && beginsWellBeforePeriod(gap);
        return gap.cluster().isPresent() && !isInAllocation && (isBeforeFirstRun || isAfterLastRun);
    }

    /** A gap whose days are on record is never an outage, whatever else the administrator meant to force. */
    private boolean isAccepted(Gap gap) {
        return wasAccepted(gap) || (rules.acceptsGaps() && !isFilled(gap));
    }

    private boolean wasAccepted(Gap gap) {
        List<Period> earlier = past.acceptedGaps().stream()
                .filter(other -> other.includes(gap.cluster()))
                .map(Gap::days)
                .toList();
        long further = gap.days()
                .days()
                .filter(day -> earlier.stream().noneMatch(days -> days.contains(day)))
                .count();
        // A retired cluster stays away, so its gap grows with each period.
        boolean grew = gap.cluster().isPresent()
                && past.acceptedGaps().stream()
                        .anyMatch(other -> other.cluster().equals(gap.cluster())
                                && other.days().overlaps(gap.days()));
        return grew || (further < gap.days().length() && further <= MOST_FURTHER_DAYS);
    }

    /** Whether earlier commands have recorded every day of the gap, so that it was an idle time. */
    private boolean wasRecorded(Gap gap) {
        return gap.days().days().allMatch(day -> wasRecorded(gap, day));
    }

    private boolean wasRecorded(Gap gap, LocalDate day) {
        return gap.cluster()
                .map(Stream::of)
                .orElseGet(() -> past.coverage().clusters().keySet().stream())
                .anyMatch(cluster -> past.coverage().of(cluster).getOrDefault(day, false));
    }

    /** Whether the store or the history of an earlier release has every day of the gap. */
    private boolean isFilled(Gap gap) {
        return gap.days().days().allMatch(day -> {
            HalfMonth old = past.withEarlierHistory().apply(HalfMonth.unknown(Period.halfMonthOf(day)));
            return wasRecorded(gap, day)
                    || gap.cluster().map(cluster -> old.hasDay(cluster, day)).orElseGet(() -> old.hasDay(day));
        });
    }

    /** The accepted gaps of the period. A gap that has grown is accepted at its new length. */
    List<Gap> acceptedGaps() {
        return gapsInPeriod.stream().filter(this::isAccepted).toList();
    }

    /** The gaps of the period that nothing fills, and that no administrator has accepted before. Days that are not over yet do not make a gap. */
    List<Gap> newGaps() {
        return gapsInPeriod.stream()
                .filter(gap -> !wasAccepted(gap) && !isFilled(gap))
                .filter(gap -> gap.days().last().isBefore(rules.today())
                        || gap.days().days().filter(rules.today()::isAfter).count() > rules.mostGapDays())
                .toList();
    }

    /** The days that are judged after this command. */
    Coverage coverage() {
        return new Coverage(judged, past.coverage().whole());
    }
}
