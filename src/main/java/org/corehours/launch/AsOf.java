package org.corehours.launch;

import java.time.LocalDate;

/**
 * When a command runs.
 *
 * @param today the day by the clock, or {@code --as-of}
 * @param byClock the day by the clock, on which quotas and Slurm's counters are read
 */
public record AsOf(LocalDate today, LocalDate byClock) {

    /** A day before this one has passed for the reader, also if {@code --as-of} names an earlier day. */
    public LocalDate latest() {
        return today.isAfter(byClock) ? today : byClock;
    }
}
