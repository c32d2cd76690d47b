package org.corehours.usage;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;

/** Adds up the time that runs held GPU shards or MPS. That time is in no other figure, and no GPU price covers it. */
public final class SharedGpuHours implements RunCollector {
    private record Place(YearMonth month, UsageKey key) {}

    private final CountingRules rules;
    private final Map<Place, Double> shardSeconds = new HashMap<>();
    private final Map<Place, Double> mpsSeconds = new HashMap<>();

    public SharedGpuHours(CountingRules rules) {
        this.rules = rules;
    }

    @Override
    public void add(CountedRun counted) {
        SharedGpus held = counted.run().sharedGpus();
        if (!held.any()) {
            return;
        }
        for (Period days : rules.period().calendarMonths()) {
            double seconds =
                    (double) counted.run().overlap(days.startSecond(rules.zone()), days.endSecond(rules.zone()));
            Place place = new Place(YearMonth.from(days.first()), counted.key());
            add(shardSeconds, place, seconds * (double) held.shards());
            add(mpsSeconds, place, seconds * (double) held.mps());
        }
    }

    private static void add(Map<Place, Double> sums, Place place, double seconds) {
        if (seconds > 0) {
            sums.merge(place, seconds, Double::sum);
        }
    }

    /** Returns the shards times the seconds that they were held, in the months and for the keys that are wanted. */
    public long shardSeconds(BiPredicate<YearMonth, UsageKey> wanted) {
        return sum(shardSeconds, wanted);
    }

    /** Returns the units of MPS times the seconds that they were held, in the months and for the keys that are wanted. */
    public long mpsSeconds(BiPredicate<YearMonth, UsageKey> wanted) {
        return sum(mpsSeconds, wanted);
    }

    private static long sum(Map<Place, Double> sums, BiPredicate<YearMonth, UsageKey> wanted) {
        return Math.round(sums.entrySet().stream()
                .filter(entry ->
                        wanted.test(entry.getKey().month(), entry.getKey().key()))
                .mapToDouble(Map.Entry::getValue)
                .sum());
    }
}
