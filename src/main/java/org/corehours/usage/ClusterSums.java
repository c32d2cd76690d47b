package org.corehours.usage;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What one cluster's runs add up to in one half month. Each list of days has an element for each day of the half month.
 *
 * @param daily each account's usage on each day; release 1.0.0 did not record it
 * @param dailyByQos the same usage by QOS and then by account; it lacks the usage whose QOS is not on record
 * @param activity is empty in the history of earlier releases
 */
public record ClusterSums(
        List<HistoryRow> rows,
        Optional<SortedMap<String, List<Amounts>>> daily,
        SortedMap<String, SortedMap<String, List<Amounts>>> dailyByQos,
        List<DayActivity> activity) {

    public static final ClusterSums IDLE =
            new ClusterSums(List.of(), Optional.of(new TreeMap<>()), new TreeMap<>(), List.of());

    public Amounts total() {
        return rows.stream().map(HistoryRow::amounts).reduce(Amounts.ZERO, Amounts::plus);
    }

    public ClusterSums withRows(UnaryOperator<HistoryRow> change) {
        return new ClusterSums(rows.stream().map(change).toList(), daily, dailyByQos, activity);
    }
}
