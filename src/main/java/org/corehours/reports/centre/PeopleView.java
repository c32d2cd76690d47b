package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.corehours.platform.Phrases;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/**
 * Shows how many people and groups ran jobs, and how many of them were new.
 *
 * @param since is the first day of the earlier records that decide who is new. If there are none, it is empty, and so
 *     are the counts of new people and groups.
 */
record PeopleView(String since, ColumnChart chart, List<Row> rows, Row total) {

    record Row(
            String month,
            String marks,
            boolean recorded,
            String people,
            String newPeople,
            String groups,
            String newGroups) {}

    static PeopleView of(CentreFigures figures, Phrases phrases) {
        EarlierTime earlier = figures.earlier;
        Set<NetId> people = new HashSet<>(earlier.people());
        Set<Party> groups = new HashSet<>(earlier.groups());
        Row total = row(
                "",
                Wording.marks(figures.isWhole(), false),
                true,
                figures.rows,
                earlier.since().isPresent(),
                people,
                groups);
        List<Row> rows = new ArrayList<>();
        List<ColumnChart.Column> columns = new ArrayList<>();
        // After a month with missing days, nobody can be called new, because they may have run jobs on those days.
        boolean noDaysMissingSoFar = earlier.since().isPresent();
        for (CentreMonth month : figures.months) {
            List<HistoryRow> own = month.rows();
            Set<NetId> active = Tally.peopleIn(own);
            rows.add(row(
                    Wording.month(month),
                    Wording.marks(month),
                    month.isOnRecord(),
                    own,
                    noDaysMissingSoFar,
                    people,
                    groups));
            columns.add(new ColumnChart.Column(
                    month.month(),
                    Wording.marks(month),
                    month.isOnRecord() ? List.of((double) active.size()) : List.of(),
                    NUMBERS.grouped(active.size())));
            people.addAll(active);
            groups.addAll(Tally.groupsIn(own));
            noDaysMissingSoFar &= month.isWhole();
        }
        return new PeopleView(
                earlier.since().map(DATES::day).orElse(""),
                ColumnChart.small(phrases.get("centre.users-chart"), ColumnChart.Axis.PEOPLE, columns, phrases),
                rows,
                total);
    }

    private static Row row(
            String month,
            String marks,
            boolean recorded,
            List<HistoryRow> rows,
            boolean countsNew,
            Set<NetId> seenPeople,
            Set<Party> seenGroups) {
        Set<NetId> people = Tally.peopleIn(rows);
        Set<Party> groups = Tally.groupsIn(rows);
        return new Row(
                month,
                marks,
                recorded,
                NUMBERS.grouped(people.size()),
                countsNew ? countNew(people, seenPeople) : "",
                NUMBERS.grouped(groups.size()),
                countsNew ? countNew(groups, seenGroups) : "");
    }

    private static <T> String countNew(Set<T> active, Set<T> seen) {
        return NUMBERS.grouped(
                active.stream().filter(each -> !seen.contains(each)).count());
    }
}
