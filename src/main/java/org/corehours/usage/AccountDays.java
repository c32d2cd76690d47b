package org.corehours.usage;

import java.util.SortedMap;
import java.util.TreeMap;

/** One account's usage on each day of a period, in all and for each QOS. */
final class AccountDays {
    final Amounts.Sums all;

    /** A run whose record has no QOS is in none of these. */
    final SortedMap<String, Amounts.Sums> byQos = new TreeMap<>();

    private final int days;

    AccountDays(int days) {
        this.days = days;
        this.all = new Amounts.Sums(days);
    }

    void add(int day, String qos, Amounts amounts) {
        all.add(day, amounts);
        if (!qos.isEmpty()) {
            byQos.computeIfAbsent(qos, absent -> new Amounts.Sums(days)).add(day, amounts);
        }
    }

    void addToAll(Amounts more) {
        all.addToAll(more);
        byQos.values().forEach(sums -> sums.addToAll(more));
    }
}
