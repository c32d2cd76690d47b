package org.corehours.usage;

import java.util.Map;

/**
 * What the input says about one key in one half month.
 *
 * @param totals counts every run that touched the half month
 * @param begun counts only the runs for which this is their first half month in the period
 * @param models the GPU-seconds of each model; the empty name is for GPUs of no stated model
 */
public record HalfUsage(UsageKey key, Totals totals, long begun, Map<String, Long> models) {
    public HistoryRow asRow() {
        return new HistoryRow(key, Affiliation.NONE, totals.jobs(), totals.amounts(), models);
    }
}
