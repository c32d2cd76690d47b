package org.corehours.ledger;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import org.corehours.records.store.Coverage;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.Period;

/**
 * What a ledger needs besides the runs of its own period. All clusters have today's names.
 *
 * @param span the days that the ledger holds, which are whole half months
 * @param earlier the sums of each cluster in each half month that begins before the period
 * @param coverage the days that had been read before this command
 * @param lostDays the days on which runs of a damaged file may be missing
 * @param withEarlierHistory completes a half month with the sums that an earlier release stored
 * @param acceptedGaps the gaps that an administrator has accepted with {@code --force gap}
 */
public record PastUsage(
        Period span,
        Map<Period, SortedMap<String, ClusterSums>> earlier,
        Coverage coverage,
        Set<LocalDate> lostDays,
        UnaryOperator<HalfMonth> withEarlierHistory,
        List<Gap> acceptedGaps) {

    public static final int MONTHS_BEFORE = 12;

    /** The days that a period's ledger holds: a year before it or its own length, and any earlier day that is asked for. */
    public static Period spanFor(Period period, Optional<LocalDate> alsoFrom) {
        LocalDate first = period.first()
                .minusMonths(Math.max(MONTHS_BEFORE, period.calendarMonths().size()));
        return new Period(alsoFrom.filter(first::isAfter).orElse(first), period.last()).inWholeHalfMonths();
    }
}
