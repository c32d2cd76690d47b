package org.corehours.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** What archiving a period would change in the history, and how the input differs from the history. */
public final class HistoryUpdate {
    private final CountingRules rules;
    private final ReportType type;
    private final InputCoverage input;
    private final Past past;
    private final List<Overlay> overlays;
    private final List<HalfMonth> earlier;
    private final List<Gap> accepted;

    /** The overlays are those of the half months that the period can record, and {@code earlier} lie before the period. */
    HistoryUpdate(
            CountingRules rules,
            ReportType type,
            InputCoverage input,
            Past past,
            List<Overlay> overlays,
            List<HalfMonth> earlier,
            List<Gap> accepted) {
        this.rules = rules;
        this.type = type;
        this.input = input;
        this.past = past;
        this.overlays = overlays;
        this.earlier = earlier;
        this.accepted = accepted;
    }

    /**
     * The records to store. They include earlier half months that have been given their ancestors or departments.
     * A sponsors job that is {@code mailed} settles the sponsors of its half months.
     */
    public List<HalfMonth> halfMonths(boolean mailed) {
        return Stream.concat(
                        earlier.stream().filter(half -> !half.equals(past.get(half.days()))),
                        replaceable().map(overlay -> asStored(overlay.result(), mailed)))
                .toList();
    }

    /** A cluster that lacks every day of a half month is stored without the few long runs that reach into it. */
    private HalfMonth asStored(HalfMonth half, boolean mailed) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>(half.clusters());
        clusters.replaceAll((name, cluster) ->
                cluster.missing().size() < half.days().length() ? cluster : HalfMonth.Cluster.idle(cluster.missing()));
        boolean bySponsorsJob = type == ReportType.SPONSORS;
        Optional<Period> firstMailing = half.origin()
                .firstMailing()
                .or(() -> Optional.of(rules.period()).filter(any -> mailed && bySponsorsJob));
        return new HalfMonth(half.days(), half.zone(), new Origin(bySponsorsJob, firstMailing), clusters);
    }

    /** A users job does not replace a sponsors job's record, so that the history stays as the sponsors were told it. */
    private Stream<Overlay> replaceable() {
        return overlays.stream()
                .filter(overlay -> overlay.result().hasAnyDay())
                .filter(overlay -> type == ReportType.SPONSORS
                        || !overlay.result().origin().bySponsorsJob());
    }

    public List<Gap> acceptedGaps() {
        return accepted;
    }

    /** The gaps in the input that no administrator has accepted before. */
    public List<Gap> newGaps() {
        return input.newGaps();
    }

    public List<String> clustersInInput() {
        return input.clusters();
    }

    /** A bill charges for these hours, so its falls count even where it leaves the history as it is. */
    public List<Fall> falls() {
        return (type == ReportType.BILL ? overlays.stream() : replaceable())
                .flatMap(overlay -> overlay.falls().stream())
                .toList();
    }

    /** The seconds that the history has in this period for a cluster's runs that had not ended. They may always shrink. */
    public long unfinishedSeconds(String cluster, Measure measure) {
        return overlays.stream()
                .flatMap(overlay -> Stream.ofNullable(
                        past.get(overlay.result().days()).clusters().get(cluster)))
                .mapToLong(own -> own.total().get(measure).orElse(0)
                        - own.finished().get(measure).orElse(0))
                .sum();
    }

    /** The clusters that the history shows as busy in this period, and that have no run in the input. A purge can explain that. */
    public SortedSet<String> absentClusters() {
        return overlays.stream()
                .map(overlay -> past.get(overlay.result().days()))
                .filter(half -> !input.mayBePurged(half.days().last()))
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

    /** Says what the administrator should check in the history. A purge is an ordinary event, and gets no warning. */
    public List<String> warnings() {
        SortedMap<String, List<Period>> kept = new TreeMap<>();
        for (Overlay overlay : overlays) {
            overlay.result().clusters().forEach((name, cluster) -> {
                if (overlay.fromHistory().contains(name)
                        && !cluster.rows().isEmpty()
                        && !input.mayBePurged(overlay.result().days().first())) {
                    kept.computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(overlay.result().days());
                }
            });
        }
        List<String> warnings = new ArrayList<>();
        kept.forEach(
                (cluster, halves) -> warnings.add(
                        "the history knows more of " + cluster
                                + " than the input does, between "
                                + halves.get(0).first() + " and "
                                + halves.get(halves.size() - 1).last()
                                + "; the hours of those days are taken from the history, and the job counts and efficiencies leave them out"));
        mendedRunaways().ifPresent(warnings::add);
        changeOfZone().ifPresent(warnings::add);
        return warnings;
    }

    /** Finds the hours of runaway jobs before the period, on clusters that have no runaway job now. */
    private Optional<String> mendedRunaways() {
        Set<String> stillRunning = overlays.stream()
                .flatMap(overlay -> withRunaways(overlay.result()))
                .collect(Collectors.toSet());
        return Period.spanning(earlier.stream()
                        .filter(half -> !overlays.isEmpty()
                                && !stillRunning.containsAll(withRunaways(half).toList()))
                        .flatMap(half ->
                                Stream.of(half.days().first(), half.days().last()))
                        .toList())
                .map(days -> "the history from " + days.inDigits()
                        + " holds hours of runaway jobs that have since ended or been mended, so figures that reach back to those days may be too high; to correct it: corehours report sponsors --archive "
                        + days.asOptions());
    }

    private static Stream<String> withRunaways(HalfMonth half) {
        return half.clusters().entrySet().stream()
                .filter(cluster -> !cluster.getValue().unfinished().runaways().isEmpty())
                .map(Map.Entry::getKey);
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
