package org.corehours.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** What archiving a period would change in the history, and how the input differs from the history. */
public final class HistoryUpdate {
    private final CountingRules rules;
    private final ReportType type;
    private final InputCoverage input;
    private final Past past;
    private final List<Overlay> overlays;

    /** The overlays are those of the half months that the period can record. */
    HistoryUpdate(CountingRules rules, ReportType type, InputCoverage input, Past past, List<Overlay> overlays) {
        this.rules = rules;
        this.type = type;
        this.input = input;
        this.past = past;
        this.overlays = overlays;
    }

    /** The records to store. A cluster that lacks every day of a half month is stored without its few long runs. */
    public List<HalfMonth> halfMonths() {
        return replaceable()
                .map(Overlay::result)
                .map(HistoryUpdate::withoutLooseEnds)
                .toList();
    }

    private static HalfMonth withoutLooseEnds(HalfMonth half) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>(half.clusters());
        clusters.replaceAll(
                (name, cluster) -> cluster.missing().size() < half.days().length()
                        ? cluster
                        : new HalfMonth.Cluster(cluster.missing(), List.of(), Optional.of(new TreeMap<>())));
        return new HalfMonth(half.days(), half.zone(), clusters);
    }

    /** A users job does not replace a sponsors job's record, because it would put the hours under today's sponsors. */
    private Stream<Overlay> replaceable() {
        return overlays.stream()
                .filter(overlay -> input.clusters().stream()
                        .anyMatch(
                                cluster -> overlay.result().days().days().anyMatch(day -> input.covers(cluster, day))))
                .filter(overlay -> type == ReportType.SPONSORS
                        || !past.bySponsors().contains(overlay.result().days()));
    }

    public List<Gap> acceptedGaps() {
        return input.acceptedGaps();
    }

    /** The gaps in the input that no administrator has accepted before. */
    public List<Gap> newGaps() {
        return input.newGaps();
    }

    public List<String> clustersInInput() {
        return input.clusters();
    }

    public List<Fall> falls() {
        return replaceable().flatMap(overlay -> overlay.falls().stream()).toList();
    }

    /** The clusters that the history shows as busy in this period, and that have no run in the input. */
    public SortedSet<String> absentClusters() {
        return overlays.stream()
                .map(overlay -> past.get(overlay.result().days()))
                .flatMap(half -> half.clusters().keySet().stream().filter(half::isBusy))
                .filter(cluster -> !input.clusters().contains(cluster))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The clusters that had runs in the period before this one, and have none in the input. */
    public List<String> lostClusters() {
        return rules.period().before().halfMonths().stream()
                .filter(half -> !rules.period().overlaps(half))
                .flatMap(half -> past.get(half).clusters().entrySet().stream())
                .filter(cluster -> !cluster.getValue().rows().isEmpty())
                .map(Map.Entry::getKey)
                .filter(cluster -> !input.clusters().contains(cluster))
                .distinct()
                .sorted()
                .toList();
    }

    /** Says where the input knows less than the history, and whether the time zone has changed. */
    public List<String> warnings() {
        SortedMap<String, List<Period>> kept = new TreeMap<>();
        for (Overlay overlay : overlays) {
            overlay.result().clusters().forEach((name, cluster) -> {
                if (overlay.fromHistory().contains(name)
                        && !cluster.rows().isEmpty()
                        && overlay.falls().stream()
                                .noneMatch(fall -> fall.cluster().equals(name))) {
                    kept.computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(overlay.result().days());
                }
            });
        }
        List<String> warnings = new ArrayList<>();
        kept.forEach((cluster, halves) -> warnings.add("the history knows more of " + cluster
                + " than the input does, between " + halves.get(0).first() + " and "
                + halves.get(halves.size() - 1).last()
                + "; it stays as it is, and this period's totals lack those hours"));
        changeOfZone().ifPresent(warnings::add);
        return warnings;
    }

    private Optional<String> changeOfZone() {
        return new Period(rules.period().first().minusMonths(1), rules.period().last())
                .halfMonths().stream()
                        .map(past::get)
                        .filter(half -> half.isShiftedFrom(rules.zone()))
                        .reduce((earlier, later) -> later)
                        .map(
                                half -> "site.timezone has changed: the history up to "
                                        + half.days().last()
                                        + " was recorded in " + half.zone().orElseThrow() + ", and days now begin in "
                                        + rules.zone()
                                        + ". The hours between the two midnights are missed or counted twice, so months are not compared across the change");
    }
}
