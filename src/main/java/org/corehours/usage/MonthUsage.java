package org.corehours.usage;

import java.time.YearMonth;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One key's usage under one sponsor, in as much of a calendar month as lies in the period.
 *
 * @param models the GPU-seconds of each model; the empty name is for GPUs of no stated model
 */
public record MonthUsage(
        YearMonth month, UsageKey key, Affiliation affiliation, Amounts amounts, SortedMap<String, Long> models) {
    private static final Comparator<MonthUsage> ORDER = Comparator.comparing(MonthUsage::month)
            .thenComparing(MonthUsage::key, UsageKey.ORDER)
            .thenComparing(use -> use.sponsor().map(Party::id).orElse(""));

    /** What tells one month's usage from all others. */
    public record Id(YearMonth month, UsageKey key, Optional<Party> sponsor) {}

    /** Adds up the rows of some half months. The result is ordered by month, and then by key. */
    public static List<MonthUsage> of(Map<Period, List<HistoryRow>> halves) {
        Map<Id, MonthUsage> months = new HashMap<>();
        halves.forEach((half, rows) -> {
            YearMonth month = YearMonth.from(half.first());
            rows.forEach(row -> months.merge(
                    new Id(month, row.key(), row.sponsor()),
                    new MonthUsage(month, row.key(), row.affiliation(), row.amounts(), new TreeMap<>(row.models())),
                    MonthUsage::plus));
        });
        return months.values().stream()
                .filter(use -> !use.amounts.isNothing())
                .sorted(ORDER)
                .toList();
    }

    public Optional<Party> sponsor() {
        return affiliation.sponsor();
    }

    /** The row counts no jobs, because runs cannot be added up over half months. */
    public HistoryRow asRow() {
        return new HistoryRow(key, affiliation, 0, amounts, models);
    }

    private MonthUsage plus(MonthUsage other) {
        SortedMap<String, Long> both = new TreeMap<>(models);
        other.models.forEach((model, seconds) -> both.merge(model, seconds, Long::sum));
        return new MonthUsage(month, key, affiliation, amounts.plus(other.amounts), both);
    }
}
