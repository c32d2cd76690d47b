package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.usage.Amounts;
import org.corehours.usage.Hours;
import org.corehours.usage.Months;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Readership;
import org.corehours.usage.UsageKey;

/** Everyone's hours, month by month. */
public final class Trend {
    private static final int MOST_MONTHS = 12;

    /** How much of a month is on record. */
    public enum Coverage {
        NONE,
        PART,
        WHOLE
    }

    /**
     * One reader's month.
     *
     * @param comparable whether this month and the one before are both whole, and were recorded in the same time zone
     */
    public record Month(Period days, Coverage coverage, Hours hours, boolean comparable) {}

    /** A month with the {@code hours} of each reader on each cluster. */
    private record Sums(Period days, boolean anyDay, boolean shifted, Map<Party, Map<String, Hours>> hours) {
        Map<String, Hours> of(Party reader) {
            return hours.getOrDefault(reader, Map.of());
        }
    }

    private record Row(String cluster, String partition, NetId netid, Optional<Party> sponsor) {}

    private final Ledger ledger;
    private final List<Sums> months = new ArrayList<>();
    private final Map<Party, Set<String>> accounts = new HashMap<>();

    /** The trend's last month is the one that holds the last day of the ledger's period. */
    public Trend(Ledger ledger, Months kind, Readership readership) {
        this.ledger = ledger;
        LocalDate lastStart = kind.startOf(ledger.period().last());
        for (int back = MOST_MONTHS - 1; back >= 0; back--) {
            Period month = Period.monthFrom(lastStart.minusMonths(back));
            List<HalfMonth> halves =
                    month.halfMonths().stream().map(ledger::halfMonth).toList();
            boolean anyDay = halves.stream().anyMatch(HalfMonth::hasAnyDay);
            if (anyDay || !months.isEmpty()) {
                months.add(new Sums(
                        month,
                        anyDay,
                        halves.stream()
                                .anyMatch(half ->
                                        half.isShiftedFrom(ledger.rules().zone())),
                        anyDay ? byReader(readership, halves) : Map.of()));
            }
        }
    }

    /** Rounds each row as the month's own usage table does, so that a bar equals the total in that month's archive. */
    private Map<Party, Map<String, Hours>> byReader(Readership readership, List<HalfMonth> halves) {
        Map<Row, Amounts> seconds = new HashMap<>();
        halves.stream().flatMap(HalfMonth::unsortedRows).forEach(row -> {
            UsageKey key = row.key();
            seconds.merge(
                    new Row(key.cluster(), key.partition(), key.netid(), row.sponsor()), row.amounts(), Amounts::plus);
            readership
                    .readerOf(key.netid(), row.sponsor())
                    .ifPresent(reader -> accounts.computeIfAbsent(reader, absent -> new HashSet<>(2))
                            .add(key.account()));
        });
        Map<Party, Map<String, Hours>> hours = new HashMap<>();
        seconds.forEach((row, sums) -> readership
                .readerOf(row.netid(), row.sponsor())
                .ifPresent(reader -> hours.computeIfAbsent(reader, absent -> new HashMap<>(4))
                        .merge(row.cluster(), Hours.of(sums), Hours::plus)));
        return hours;
    }

    /** The accounts whose hours are in the reader's trend. */
    public Set<String> accountsOf(Party reader) {
        return accounts.getOrDefault(reader, Set.of());
    }

    /** The clusters whose hours are in the reader's trend. */
    public Set<String> clustersOf(Party reader) {
        return months.stream()
                .flatMap(month -> month.of(reader).keySet().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The months from the first that is on record. Only the clusters that the reader uses decide whether one is whole. */
    public List<Month> of(Party reader) {
        Set<String> used = clustersOf(reader);
        List<Month> trend = new ArrayList<>();
        for (int at = 0; at < months.size(); at++) {
            Sums month = months.get(at);
            Coverage coverage = !month.anyDay()
                    ? Coverage.NONE
                    : ledger.isWhole(used, month.days()) ? Coverage.WHOLE : Coverage.PART;
            boolean comparable = at > 0
                    && coverage == Coverage.WHOLE
                    && trend.get(at - 1).coverage() == Coverage.WHOLE
                    && months.get(at - 1).shifted() == month.shifted();
            trend.add(new Month(
                    month.days(),
                    coverage,
                    month.of(reader).values().stream().reduce(Hours.NONE, Hours::plus),
                    comparable));
        }
        return trend;
    }
}
