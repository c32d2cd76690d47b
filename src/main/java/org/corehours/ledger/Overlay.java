package org.corehours.ledger;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.corehours.usage.Amounts;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * A half month of the input, laid over the history's record of it. This class holds the one rule that chooses between the
 * two. Rows cannot be cut into days, so each cluster's half month comes whole from one of them.
 *
 * <p>The input wins, unless it lacks usage that the history has. It lacks usage if it lacks the cluster, has a gap, or was
 * purged. It may also just have much less, which is a {@link Fall}. Hours of runs that had not ended may always shrink.
 *
 * @param fromHistory the clusters whose figures are the history's
 */
record Overlay(HalfMonth result, SortedSet<String> fromHistory, List<Fall> falls) {

    /** With {@code acceptsFalls}, the input wins wherever it has the days. */
    static Overlay of(HalfMonth input, HalfMonth history, Predicate<LocalDate> mayBePurged, boolean acceptsFalls) {
        Period days = input.days();
        SortedMap<String, HalfMonth.Cluster> chosen = new TreeMap<>(input.clusters());
        // An idle cluster shares the gaps of the whole input. Where the history knows those days, it is simply not
        // listed.
        chosen.entrySet()
                .removeIf(own -> own.getValue().rows().isEmpty()
                        && own.getValue().missing().stream().anyMatch(history::hasDay));
        SortedSet<String> fromHistory = new TreeSet<>();
        List<Fall> falls = new ArrayList<>();
        history.clusters().forEach((name, recorded) -> {
            HalfMonth.Cluster read = input.clusters().get(name);
            boolean isMended = recorded.finished().isNothing()
                    && !recorded.total().isNothing()
                    && days.days().allMatch(day -> input.hasDay(day) && !mayBePurged.test(day));
            if (isMended && (read == null || read.rows().isEmpty())) {
                chosen.put(name, HalfMonth.Cluster.idle(recorded.missing()));
                return;
            }
            if (read != null && !lacksUsageOf(read, recorded, days, day -> !acceptsFalls && mayBePurged.test(day))) {
                Optional<Fall> fall = fall(name, days, recorded.finished(), read.total());
                fall.ifPresent(falls::add);
                if (fall.isEmpty() || acceptsFalls) {
                    chosen.put(name, read.withDaysOf(recorded));
                    return;
                }
            }
            chosen.put(name, recorded);
            fromHistory.add(name);
        });
        Optional<ZoneId> zone = fromHistory.size() == chosen.size() ? history.zone() : input.zone();
        return new Overlay(new HalfMonth(days, zone, history.origin(), chosen), fromHistory, falls);
    }

    /** Whether the input has no row at all, or has less than the history on a day that it lacks or that was purged. */
    private static boolean lacksUsageOf(
            HalfMonth.Cluster input, HalfMonth.Cluster history, Period days, Predicate<LocalDate> mayBePurged) {
        boolean fewerJobs = input.jobs() < history.jobs();
        return (input.rows().isEmpty() && !history.rows().isEmpty())
                || days.days()
                        .filter(day ->
                                history.hasDay(day) && (!input.hasDay(day) || (fewerJobs && mayBePurged.test(day))))
                        .anyMatch(day -> history.on(day)
                                .map(usage -> usage.exceeds(input.on(day).orElseThrow())
                                        || (fewerJobs && !input.hasDay(day) && !usage.isNothing()))
                                .orElseGet(() ->
                                        history.total().exceeds(input.total()) || (fewerJobs && !input.hasDay(day))));
    }

    private static Optional<Fall> fall(String cluster, Period days, Amounts from, Amounts to) {
        return Stream.of(
                        new Fall(cluster, days, Measure.CPU, from.cpu(), to.cpu()),
                        new Fall(cluster, days, Measure.GPU, from.gpu(), to.gpu()))
                .filter(Fall::isTooLarge)
                .findFirst();
    }

    Overlay affiliated(Affiliations affiliations) {
        return new Overlay(result.affiliated(row -> affiliations.of(result.days(), row.key())), fromHistory, falls);
    }
}
