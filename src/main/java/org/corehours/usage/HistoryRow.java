package org.corehours.usage;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * One key's usage in one half month.
 *
 * @param jobs counts every run that touched the half month
 * @param models the GPU-seconds of each model; releases before 1.2.0 did not record them
 */
public record HistoryRow(UsageKey key, Affiliation affiliation, long jobs, Amounts amounts, Map<String, Long> models) {
    public static final Comparator<HistoryRow> ORDER = Comparator.comparing(HistoryRow::key, UsageKey.ORDER);

    public Optional<Party> sponsor() {
        return affiliation.sponsor();
    }

    public HistoryRow on(String cluster) {
        return cluster.equals(key.cluster())
                ? this
                : new HistoryRow(key.on(cluster), affiliation, jobs, amounts, models);
    }

    public HistoryRow with(Affiliation other) {
        return other.equals(affiliation) ? this : new HistoryRow(key, other, jobs, amounts, models);
    }

    public HistoryRow withJobs(long count) {
        return new HistoryRow(key, affiliation, count, amounts, models);
    }

    /** The GPU-seconds that come from history which an earlier release recorded without models. */
    public long gpuSecondsOfUnknownModel() {
        return amounts.gpu()
                - models.values().stream().mapToLong(Long::longValue).sum();
    }
}
