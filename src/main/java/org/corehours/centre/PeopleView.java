package org.corehours.centre;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.corehours.text.Numbers;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;

/**
 * How many people and groups ran jobs, and how many of them were new.
 *
 * @param since when the record begins that "new" goes by; empty where there is none, and so is each count of the new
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

    static PeopleView of(CentreFigures figures) {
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
        // After a month with a hole, a newcomer may have come in that hole.
        boolean unbroken = earlier.since().isPresent();
        for (CentreMonth month : figures.months) {
            List<HistoryRow> own = month.rows();
            Set<NetId> active = Tally.peopleIn(own);
            rows.add(
                    row(Wording.month(month), Wording.marks(month), month.isOnRecord(), own, unbroken, people, groups));
            columns.add(new ColumnChart.Column(
                    month.month(),
                    Wording.marks(month),
                    month.isOnRecord() ? List.of((double) active.size()) : List.of(),
                    Numbers.grouped(active.size())));
            people.addAll(active);
            groups.addAll(Tally.groupsIn(own));
            unbroken &= month.isWhole();
        }
        return new PeopleView(
                earlier.since().map(Period::inProse).orElse(""),
                ColumnChart.of(
                        "Active users by month",
                        340,
                        190,
                        ColumnChart.Axis.PEOPLE,
                        List.of(new ColumnChart.Series("s0", "")),
                        columns),
                rows,
                total);
    }

    private static Row row(
            String month,
            String marks,
            boolean recorded,
            List<HistoryRow> rows,
            boolean tellsNew,
            Set<NetId> seenPeople,
            Set<Party> seenGroups) {
        Set<NetId> people = Tally.peopleIn(rows);
        Set<Party> groups = Tally.groupsIn(rows);
        return new Row(
                month,
                marks,
                recorded,
                Numbers.grouped(people.size()),
                tellsNew ? unseen(people, seenPeople) : "",
                Numbers.grouped(groups.size()),
                tellsNew ? unseen(groups, seenGroups) : "");
    }

    private static <T> String unseen(Set<T> active, Set<T> seen) {
        return Numbers.grouped(
                active.stream().filter(each -> !seen.contains(each)).count());
    }
}
