package org.corehours.usage;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run as it counts in a period.
 *
 * @param key the run's key, with the site's own name for the partition
 * @param measurement is null if the run has no usable measurement
 * @param inLatestMonth the share of {@code part} that lies in the period's last month
 */
public record CountedRun(
        UsageKey key,
        Run run,
        Run.Part part,
        @Nullable Measurement measurement,
        Footprint footprint,
        double inLatestMonth) {
    /** The part of this run that counts on some days of the period. A whole job counts on its first day in the period. */
    public Optional<CountedRun> within(Period days, CountingRules rules) {
        long from = days.startSecond(rules.zone());
        long to = days.endSecond(rules.zone());
        if (rules.counting() == Counting.WHOLE_JOBS) {
            return Optional.of(this)
                    .filter(whole ->
                            run.touches(from, to) && !run.touches(rules.period().startSecond(rules.zone()), from));
        }
        return run.touches(from, to)
                ? Optional.of(new CountedRun(key, run, run.partIn(from, to), measurement, footprint, inLatestMonth))
                : Optional.empty();
    }
}
