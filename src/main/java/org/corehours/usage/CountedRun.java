package org.corehours.usage;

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
        double inLatestMonth) {}
