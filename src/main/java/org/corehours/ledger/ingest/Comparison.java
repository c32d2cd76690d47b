package org.corehours.ledger.ingest;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Shortfall;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Amounts;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * Compares the input with the stored runs that had ended, for each cluster and each half month of the listed days. A stored
 * run's time is kept if the input has as much of it, or if a purge explains why the input lacks the run.
 */
final class Comparison {

    /** The listed days in a row of one half month. */
    private record Stretch(Period days, long from, long to) {}

    private record Unit(String cluster, Stretch stretch) {}

    /** The days on which a run was submitted and ended. Slurm purges by the first until 22.05, and by the second since. */
    private record Age(long submitted, long ended) {
        boolean isAtLeast(Age other) {
            return submitted <= other.submitted && ended <= other.ended;
        }
    }

    private record Lacking(Unit unit, Age age) {}

    private final CountingRules rules;
    private final List<Stretch> stretches;
    private final Map<Unit, Amounts> stored = new HashMap<>();
    private final Map<Unit, Amounts> shrunk = new HashMap<>();
    private final Map<Lacking, Amounts> lacking = new HashMap<>();
    private final Set<Age> inInput = new HashSet<>();

    Comparison(ImportPlan plan) {
        this.rules = plan.rules();
        this.stretches = plan.listed().stretches().stream()
                .flatMap(days -> days.halfMonths().stream().map(days::cutTo))
                .map(days -> new Stretch(days, days.startSecond(rules.zone()), days.endSecond(rules.zone())))
                .toList();
    }

    void add(Match match) {
        if (match.isListed() && !match.merged().times().isOpen()) {
            inInput.add(ageOf(match.merged()));
        }
        RunRecord old = match.stored();
        if (old == null || old.times().isOpen()) {
            return;
        }
        for (Stretch stretch : stretches) {
            if (touches(old, stretch)) {
                Unit unit = new Unit(old.clusterIn(rules.clusters()), stretch);
                Amounts before = amountsOf(old, stretch);
                stored.merge(unit, before, Amounts::plus);
                if (!match.isListed()) {
                    lacking.merge(new Lacking(unit, ageOf(old)), before, Amounts::plus);
                } else if (!old.equals(match.merged())) {
                    Amounts after = amountsOf(match.merged(), stretch);
                    shrunk.merge(
                            unit,
                            Amounts.of(measure -> Math.max(
                                    0,
                                    before.get(measure).orElse(0)
                                            - after.get(measure).orElse(0))),
                            Amounts::plus);
                }
            }
        }
    }

    private static boolean touches(RunRecord run, Stretch stretch) {
        return run.times().start() < stretch.to && run.times().reach() > stretch.from;
    }

    private Amounts amountsOf(RunRecord run, Stretch stretch) {
        return run.toRun(rules.clusters()).partIn(stretch.from, stretch.to).amounts();
    }

    private Age ageOf(RunRecord run) {
        RunTimes times = run.times();
        return new Age(dayOf(times.hasSubmit() ? times.submit() : times.start()), dayOf(times.finish()));
    }

    private long dayOf(long second) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), rules.zone()).toEpochDay();
    }

    /** A purge takes the oldest runs first. So it explains a lack, unless the input has a run that is as old in both senses. */
    boolean mayBePurged(RunRecord run) {
        return mayBePurged(ageOf(run));
    }

    private boolean mayBePurged(Age age) {
        return inInput.stream().noneMatch(other -> other.isAtLeast(age));
    }

    /** Where the input keeps over a tenth less than the store has. This includes the clusters that the input lacks. */
    List<Shortfall> shortfalls() {
        Map<Unit, Amounts> lost = new HashMap<>(shrunk);
        lacking.forEach((place, amounts) -> {
            if (!mayBePurged(place.age)) {
                lost.merge(place.unit, amounts, Amounts::plus);
            }
        });
        return lost.entrySet().stream()
                .flatMap(loss -> fallOf(loss.getKey(), loss.getValue()).stream())
                .sorted(Comparator.comparing(Shortfall::cluster)
                        .thenComparing(shortfall -> shortfall.days().first()))
                .toList();
    }

    private Optional<Shortfall> fallOf(Unit unit, Amounts lost) {
        Amounts before = requireNonNull(stored.get(unit));
        return Stream.of(
                        new Shortfall(
                                unit.cluster, unit.stretch.days, Measure.CPU, before.cpu(), before.cpu() - lost.cpu()),
                        new Shortfall(
                                unit.cluster, unit.stretch.days, Measure.GPU, before.gpu(), before.gpu() - lost.gpu()))
                .filter(Shortfall::isTooLarge)
                .findFirst();
    }
}
