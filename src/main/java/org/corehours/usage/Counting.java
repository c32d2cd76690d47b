package org.corehours.usage;

/**
 * How a run that crosses an edge of the period is counted.
 *
 * <p>A whole run that crosses the end of a month is in two reports, and the totals then differ from sreport's.
 */
public enum Counting {
    /** Only the part inside the period is counted, as in sreport. */
    PERIOD,
    /** The whole run is counted, as in Princeton's script. */
    WHOLE_JOBS
}
