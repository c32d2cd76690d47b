package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Shortfall;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Days;
import org.jspecify.annotations.Nullable;

/**
 * Where the input has much less than the store, and what follows from that. The input is left out there, unless the
 * administrator has accepted the shortfall. The stored runs that the input lacks are then dropped.
 */
final class Shortfalls {

    private record Place(String cluster, Days days, boolean isGuarded, boolean isAccepted) {}

    private final ImportPlan plan;
    private final Comparison comparison;
    private final List<Shortfall> ofListedClusters;
    private final List<Shortfall> ofAbsentClusters;
    private final List<Place> places;

    /** An input may be that of one cluster, so a cluster that it lacks altogether stays as it is. */
    Shortfalls(Comparison comparison, Set<String> listedClusters, ImportPlan plan) {
        this.plan = plan;
        this.comparison = comparison;
        List<Shortfall> all = comparison.shortfalls();
        this.ofListedClusters = all.stream()
                .filter(shortfall -> listedClusters.contains(shortfall.cluster()))
                .toList();
        this.ofAbsentClusters = all.stream()
                .filter(shortfall -> !listedClusters.contains(shortfall.cluster()))
                .toList();
        this.places = ofListedClusters.stream()
                .map(shortfall -> new Place(
                        shortfall.cluster(),
                        Days.of(shortfall.days(), plan.rules().zone()),
                        isGuarded(shortfall),
                        isGuarded(shortfall) && plan.has(ImportPlan.Option.ACCEPTS_SHORTFALLS)))
                .toList();
    }

    private boolean isGuarded(Shortfall shortfall) {
        return shortfall.days().days().anyMatch(plan.guarded()::contains);
    }

    /** The shortfalls that stop the command. */
    List<Shortfall> guarded() {
        return ofListedClusters.stream().filter(this::isGuarded).toList();
    }

    Stream<String> warnings() {
        return Stream.concat(
                ofListedClusters.stream()
                        .filter(shortfall -> !isGuarded(shortfall))
                        .map(shortfall -> "the input has much less of " + shortfall.cluster() + " from "
                                + shortfall.days().inDigits()
                                + " than the store, so the store stays as it is on those days"),
                ofAbsentClusters.stream()
                        .filter(this::isGuarded)
                        .map(shortfall ->
                                "the input has no run of " + shortfall.cluster() + ", so only its stored runs count"));
    }

    /** Whether runs that started on this day and reach so far may be dropped. */
    boolean mayDrop(LocalDate day, long reach) {
        return places.stream().anyMatch(place -> place.isAccepted && place.days.touches(RunTimes.startOf(day), reach));
    }

    /** What the store holds of a run after the import. It is null if the store has none. */
    @Nullable
    RunRecord outcomeOf(Match match) {
        RunRecord stored = match.stored();
        RunRecord outcome = match.accepted(plan);
        for (Place place : places) {
            if (decides(place, match)) {
                if (!place.isAccepted) {
                    return stored;
                }
                if (stored != null && !match.isListed() && !comparison.mayBePurged(stored)) {
                    outcome = null;
                }
            }
        }
        return outcome;
    }

    /** A shortfall that does not stop the command has no say about a run in the command's own figures, which would then be stale. */
    private boolean decides(Place place, Match match) {
        RunRecord run = match.merged();
        RunRecord stored = match.stored();
        return (place.isGuarded
                        || !plan.guarded()
                                .touches(run.times().start(), run.times().reach()))
                && (isIn(run, place) || (stored != null && isIn(stored, place)));
    }

    private boolean isIn(RunRecord run, Place place) {
        return place.days.touches(run.times().start(), run.times().reach())
                && place.cluster.equals(run.clusterIn(plan.rules().clusters()));
    }
}
