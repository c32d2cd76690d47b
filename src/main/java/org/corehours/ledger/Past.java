package org.corehours.ledger;

import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * What the archive holds about the time up to the end of a period.
 *
 * @param span the days that were read, which are whole half months
 *
 * @param acceptedGaps the gaps that an administrator has accepted with {@code --force gap}
 */
public record Past(Period span, Map<Period, HalfMonth> halves, List<Gap> acceptedGaps) {
    private static final int MONTHS_BEFORE = 12;

    /** The days that a period's ledger holds: a year before it or its own length, and any earlier day that is asked for. */
    public static Period spanFor(Period period, Optional<LocalDate> alsoFrom) {
        LocalDate first = period.first()
                .minusMonths(Math.max(MONTHS_BEFORE, period.calendarMonths().size()));
        return new Period(alsoFrom.filter(first::isAfter).orElse(first), period.last()).inWholeHalfMonths();
    }

    HalfMonth get(Period half) {
        return Objects.requireNonNullElseGet(halves.get(half), () -> HalfMonth.unknown(half));
    }

    /** Whether the history has any usage in the half months that lie wholly in this period. */
    public boolean hasUsageIn(Period period) {
        return halves.values().stream()
                .anyMatch(half -> period.contains(half.days())
                        && half.unsortedRows().findAny().isPresent());
    }

    /** The same records under the names that their clusters have today. */
    public Past renamed(ClusterRules rules, Collection<String> inInput) {
        UnaryOperator<String> today = recorded -> {
            // Release 1.0.0 kept the capitals that a spreadsheet gave a cluster. The input now has it in lower case.
            String asRead = rules.name(rules.asInSlurm(recorded));
            return inInput.contains(asRead) && !inInput.contains(recorded) ? asRead : rules.name(recorded);
        };
        Map<Period, HalfMonth> renamed = new HashMap<>();
        halves.forEach((days, half) -> renamed.put(days, half.renamed(today)));
        List<Gap> gaps = acceptedGaps.stream()
                .map(gap -> new Gap(gap.cluster().map(today), gap.days()))
                .toList();
        return new Past(span, renamed, gaps);
    }

    /** The keys that are on record in the half months of a period. */
    public Stream<UsageKey> keysIn(Period period) {
        return period.halfMonths().stream()
                .flatMap(half -> get(half).unsortedRows())
                .map(HistoryRow::key);
    }

    /** Everyone who is on record as a sponsor. */
    public Set<NetId> sponsors() {
        return halves.values().stream()
                .flatMap(HalfMonth::unsortedRows)
                .flatMap(row -> row.sponsor().flatMap(Party::asPerson).stream())
                .collect(Collectors.toSet());
    }

    /** Whether the history has every day of a gap in the input. */
    boolean fills(Gap gap) {
        return gap.days().days().allMatch(day -> {
            HalfMonth half = get(Period.halfMonthOf(day));
            return gap.cluster()
                    .map(name -> Optional.ofNullable(half.clusters().get(name))
                            .filter(own -> own.hasDay(day))
                            .isPresent())
                    .orElseGet(() -> half.hasDay(day));
        });
    }
}
