package org.corehours.ledger;

import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** A cluster's usage on some days as it was stored or billed, and how much of that the input has. */
public record Shortfall(String cluster, Period days, Measure measure, long fromSeconds, long toSeconds) {
    private static final double MOST = 0.1;

    /** Whether the input has more than a tenth less. */
    public boolean isTooLarge() {
        return fromSeconds > 0 && (double) (fromSeconds - toSeconds) > MOST * (double) fromSeconds;
    }
}
