package org.corehours.usage;

import java.util.Comparator;
import java.util.Optional;

/** One key's usage in one half month. {@code jobs} counts every run that touched it. */
public record HistoryRow(UsageKey key, Optional<Party> sponsor, long jobs, Amounts amounts) {
    public static final Comparator<HistoryRow> ORDER = Comparator.comparing(HistoryRow::key, UsageKey.ORDER);

    public HistoryRow on(String cluster) {
        return new HistoryRow(
                new UsageKey(cluster, key.partition(), key.netid(), key.account()), sponsor, jobs, amounts);
    }
}
