package org.corehours.ledger;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.corehours.usage.Amounts;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * A half month of the input, laid over the history's record of it. This class holds the one rule that chooses between the
 * two. Rows cannot be cut into days, so each cluster's half month comes whole from one of them.
 *
 * @param fromHistory the clusters whose figures are the history's
 * @param falls the clusters on which the input has all the days, and yet much less usage than the history
 */
record Overlay(HalfMonth result, SortedSet<String> fromHistory, List<Fall> falls) {
    private static final double MOST_FALL = 0.1;

    /** With {@code acceptsFalls}, the input wins in spite of a fall. */
    static Overlay of(HalfMonth input, HalfMonth history, boolean acceptsFalls) {
        SortedMap<String, HalfMonth.Cluster> chosen = new TreeMap<>(input.clusters());
        SortedSet<String> fromHistory = new TreeSet<>();
        List<Fall> falls = new ArrayList<>();
        history.clusters().forEach((name, recorded) -> {
            HalfMonth.Cluster read = input.clusters().get(name);
            if (read != null && !lacksUsageOf(read, recorded)) {
                Optional<Fall> fall = fall(name, input.days(), recorded.total(), read.total());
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
        return new Overlay(new HalfMonth(input.days(), zone, chosen), fromHistory, falls);
    }

    /** Whether the input has no row at all, or lacks a day on which the history has more usage. */
    private static boolean lacksUsageOf(HalfMonth.Cluster input, HalfMonth.Cluster history) {
        return (input.rows().isEmpty() && !history.rows().isEmpty())
                || input.missing().stream()
                        .filter(history::hasDay)
                        .anyMatch(day -> history.on(day)
                                .map(usage -> usage.exceeds(input.on(day).orElseThrow()))
                                .orElseGet(() -> history.total().exceeds(input.total())));
    }

    private static Optional<Fall> fall(String cluster, Period days, Amounts from, Amounts to) {
        return Stream.of(
                        new Fall(cluster, days, Measure.CPU, from.cpu(), to.cpu()),
                        new Fall(cluster, days, Measure.GPU, from.gpu(), to.gpu()))
                .filter(fall ->
                        (double) (fall.fromSeconds() - fall.toSeconds()) > MOST_FALL * (double) fall.fromSeconds())
                .findFirst();
    }
}
