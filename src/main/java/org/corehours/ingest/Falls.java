package org.corehours.ingest;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Fall;
import org.corehours.store.RunRecord;
import org.corehours.store.RunTimes;
import org.corehours.usage.Days;
import org.jspecify.annotations.Nullable;

/**
 * Where the input has much less than the store, and what follows from that. The input is left out there, unless the
 * administrator has accepted the fall. The stored runs that the input lacks are then dropped.
 */
final class Falls {

    private record Place(String cluster, Days days, boolean isGuarded, boolean isAccepted) {}

    private final ImportPlan plan;
    private final Comparison comparison;
    private final List<Fall> ofListedClusters;
    private final List<Fall> ofAbsentClusters;
    private final List<Place> places;

    /** An input may be that of one cluster, so a cluster that it lacks altogether stays as it is. */
    Falls(Comparison comparison, Set<String> listedClusters, ImportPlan plan) {
        this.plan = plan;
        this.comparison = comparison;
        List<Fall> all = comparison.falls();
        this.ofListedClusters = all.stream()
                .filter(fall -> listedClusters.contains(fall.cluster()))
                .toList();
        this.ofAbsentClusters = all.stream()
                .filter(fall -> !listedClusters.contains(fall.cluster()))
                .toList();
        this.places = ofListedClusters.stream()
                .map(fall -> new Place(
                        fall.cluster(),
                        Days.of(fall.days(), plan.rules().zone()),
                        isGuarded(fall),
                        isGuarded(fall) && plan.has(ImportPlan.Option.ACCEPTS_FALLS)))
                .toList();
    }

    private boolean isGuarded(Fall fall) {
        return fall.days().days().anyMatch(plan.guarded()::contains);
    }

    /** The falls that stop the command. */
    List<Fall> guarded() {
        return ofListedClusters.stream().filter(this::isGuarded).toList();
    }

    Stream<String> warnings() {
        return Stream.concat(
                ofListedClusters.stream()
                        .filter(fall -> !isGuarded(fall))
                        .map(fall -> "the input has much less of " + fall.cluster() + " from "
                                + fall.days().inDigits()
                                + " than the store, so the store stays as it is on those days"),
                ofAbsentClusters.stream()
                        .filter(this::isGuarded)
                        .map(fall -> "the input has no run of " + fall.cluster() + ", so only its stored runs count"));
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

    /** A fall that does not stop the command has no say about a run in the command's own figures, which would then be stale. */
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
