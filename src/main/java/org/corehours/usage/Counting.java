package org.corehours.usage;

/** How a run that crosses an edge of the period is counted. */
public enum Counting {
    /** Only the part inside the period, as sreport does. */
    PERIOD,
    /** All of it, as Princeton's script does. */
    WHOLE_JOBS
}
