package org.corehours.reports.centre;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Ledger;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;

/**
 * What the ledger says about the time before the period.
 *
 * @param before the rows of as many months as the period has; it is empty if the two cannot be compared
 * @param since the first day from which every month before the period is whole; it is empty if the last one is not
 * @param people everyone who is known to have run a job before the period
 * @param groups every group that is known to have run a job before the period
 */
record EarlierTime(Optional<List<HistoryRow>> before, Optional<LocalDate> since, Set<NetId> people, Set<Party> groups) {
    private static final int MONTHS_SEARCHED = 12;

    static EarlierTime of(Ledger ledger, List<CentreMonth> months) {
        Period period = ledger.period();
        if (period.first().getDayOfMonth() != 1) {
            return new EarlierTime(Optional.empty(), Optional.empty(), Set.of(), Set.of());
        }
        Period searched = new Period(
                period.first().minusMonths(Math.max(MONTHS_SEARCHED, months.size())),
                period.first().minusDays(1));
        Optional<LocalDate> since = Stream.iterate(
                        period.first().minusMonths(1), searched::contains, first -> first.minusMonths(1))
                .takeWhile(first -> ledger.isWhole(ledger.clusters(), Period.monthFrom(first)))
                .reduce((later, earlier) -> earlier);
        boolean comparable = months.stream().allMatch(CentreMonth::coversAllDays)
                && ledger.isWhole(ledger.clusters(), period.before())
                && period.before().halfMonths().stream()
                        .noneMatch(half -> ledger.halfMonth(half)
                                .isShiftedFrom(ledger.rules().zone()));
        List<HistoryRow> all = rowsIn(searched, ledger);
        return new EarlierTime(
                comparable ? Optional.of(rowsIn(period.before(), ledger)) : Optional.empty(),
                since,
                Tally.peopleIn(all),
                Tally.groupsIn(all));
    }

    private static List<HistoryRow> rowsIn(Period days, Ledger ledger) {
        return days.halfMonths().stream()
                .flatMap(half -> ledger.halfMonth(half).rows().stream())
                .toList();
    }
}
