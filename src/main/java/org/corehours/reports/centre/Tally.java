package org.corehours.reports.centre;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** The totals of some history rows. */
record Tally(Amounts amounts, long jobs, int people, int groups) {
    static Tally of(Collection<HistoryRow> rows) {
        return new Tally(
                rows.stream().map(HistoryRow::amounts).reduce(Amounts.ZERO, Amounts::plus),
                rows.stream().mapToLong(HistoryRow::jobs).sum(),
                peopleIn(rows).size(),
                groupsIn(rows).size());
    }

    static Set<NetId> peopleIn(Collection<HistoryRow> rows) {
        return rows.stream()
                .map(row -> row.key().netid())
                .filter(netid -> !netid.equals(NetId.UNKNOWN))
                .collect(Collectors.toSet());
    }

    static Set<Party> groupsIn(Collection<HistoryRow> rows) {
        return rows.stream().flatMap(row -> row.sponsor().stream()).collect(Collectors.toSet());
    }

    static long seconds(Collection<HistoryRow> rows, Measure resource) {
        return rows.stream()
                .mapToLong(row -> row.amounts().get(resource).orElseThrow())
                .sum();
    }
}
