package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.usage.ClusterDays;
import org.corehours.usage.HalfUsage;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;

/** Finds the clusters and days that an input lacks. On those days, having no runs does not mean that nothing ran. */
public final class InputCoverage {
    /** An accepted shutdown may turn out to last this many days longer, and is still accepted. */
    private static final int MOST_FURTHER_DAYS = 7;

    private final UsageAccumulator usage;
    private final Past past;
    private final LedgerRules rules;
    private final List<Gap> gaps;
    private final Optional<LocalDate> firstEnd;
    private final Map<String, Set<LocalDate>> lacking = new TreeMap<>();

    InputCoverage(UsageAccumulator usage, Past past, LedgerRules rules) {
        this.usage = usage;
        this.past = past;
        this.rules = rules;
        SortedMap<String, ClusterDays> clusters = usage.clusterDays();
        ClusterDays all = new ClusterDays();
        clusters.values().forEach(all::add);
        this.firstEnd = all.ends.stream()
                .mapToObj(usage.rules().period().first()::plusDays)
                .findFirst();
        GapFinder finder = new GapFinder(usage.rules().period(), rules.mostGapDays());
        this.gaps = new ArrayList<>(finder.inWholeInput(all));
        List<Gap> ofWholeInput = List.copyOf(gaps);
        clusters.forEach((cluster, own) -> gaps.addAll(finder.in(cluster, own, ofWholeInput)));
        clusters.forEach((cluster, own) -> lacking.put(
                cluster,
                gaps.stream()
                        .filter(gap -> gap.includes(Optional.of(cluster)))
                        .filter(gap -> !(isAccepted(gap) && gap.canBeOutageOf(cluster)))
                        .flatMap(gap -> finder.withLooseEnds(gap, gap.cluster().isPresent() ? own : all)
                                .days())
                        .collect(Collectors.toSet())));
    }

    /** A gap that the history fills is never an outage, whatever else the administrator meant to force. */
    private boolean isAccepted(Gap gap) {
        return wasAccepted(gap) || (rules.acceptsGaps() && !past.fills(gap));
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

    /** The accepted gaps of this input. A gap that has grown is accepted at its new length. */
    List<Gap> acceptedGaps() {
        return gaps.stream().filter(this::isAccepted).toList();
    }

    /** The gaps that the history does not fill, and that no administrator has accepted before. Days that are not over yet do not make a gap. */
    List<Gap> newGaps() {
        return gaps.stream()
                .filter(gap -> !wasAccepted(gap) && !past.fills(gap))
                .filter(gap -> gap.days().last().isBefore(rules.today())
                        || gap.days().days().filter(rules.today()::isAfter).count() > rules.mostGapDays())
                .toList();
    }

    /** The clusters that have a run in the period, in order. */
    List<String> clusters() {
        return List.copyOf(lacking.keySet());
    }

    boolean covers(String cluster, LocalDate day) {
        Set<LocalDate> unknown = lacking.get(cluster);
        return unknown != null
                && usage.rules().period().contains(day)
                && !day.isAfter(rules.today())
                && !unknown.contains(day);
    }

    /**
     * Whether slurmdbd may have purged jobs of this day. It purges the jobs that ended before some midnight, so in a purged
     * input no run ends on the first days.
     */
    boolean mayBePurged(LocalDate day) {
        return firstEnd.map(day::isBefore).orElse(lacking.isEmpty());
    }

    /** What the input says about one of the period's {@link Period#halfMonths}. */
    HalfMonth halfMonth(Period half, List<HalfUsage> read) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        Map<String, List<HistoryRow>> rows = read.stream()
                .map(HalfUsage::asRow)
                .sorted(HistoryRow.ORDER)
                .collect(Collectors.groupingBy(row -> row.key().cluster()));
        for (String cluster : lacking.keySet()) {
            clusters.put(
                    cluster,
                    new HalfMonth.Cluster(
                            half.days().filter(day -> !covers(cluster, day)).toList(),
                            rows.getOrDefault(cluster, List.of()),
                            Optional.of(usage.daily(cluster, half)),
                            usage.dailyByQos(cluster, half),
                            usage.unfinished(cluster, half)));
        }
        return new HalfMonth(half, Optional.of(usage.rules().zone()), Origin.NONE, clusters);
    }
}
