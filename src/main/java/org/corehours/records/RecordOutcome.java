package org.corehours.records;

import java.util.Locale;

/** What became of a record. Every record read has exactly one outcome. */
public enum RecordOutcome {
    COUNTED,
    STEPS,
    NEVER_RAN,
    OUTSIDE_PERIOD,
    DUPLICATE,
    REJECTED;

    /** Returns the outcome's name in summary.json. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
