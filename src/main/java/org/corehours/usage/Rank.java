package org.corehours.usage;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A place among everyone on a partition, or among a cluster's sponsors. */
public record Rank(int position, int of) {

    /** Entries with equal hours share a place, and entries with 0 hours take the last place. */
    static <K> Map<K, Rank> byHours(Map<K, Long> hours) {
        List<Long> descending =
                hours.values().stream().sorted(Comparator.reverseOrder()).toList();
        Map<Long, Rank> places = new HashMap<>();
        for (int i = 0; i < descending.size(); i++) {
            long amount = descending.get(i);
            places.putIfAbsent(amount, new Rank(amount == 0 ? descending.size() : i + 1, descending.size()));
        }
        Map<K, Rank> ranks = new HashMap<>();
        hours.forEach((who, amount) -> ranks.put(who, requireNonNull(places.get(amount))));
        return ranks;
    }

    @Override
    public String toString() {
        return position + "/" + of;
    }
}
