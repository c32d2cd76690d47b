package org.corehours.report.view;

import static org.corehours.text.Language.DATES;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.report.data.ReportData;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;

/**
 * The charges in a report, summed from lines of charges.csv.
 *
 * @param incomplete says that at least one line has no amount.
 * @param lines has one entry for each month and person.
 * @param members has the same charges as a grid: one row for each person, largest first, with an amount for each of
 *     {@code months}.
 */
record ChargesView(
        String currency,
        String total,
        boolean incomplete,
        List<Month> months,
        boolean severalMonths,
        Capped<Line> lines,
        Capped<Member> members,
        FundsView funds) {

    private static final int MOST_COLUMNS = 3;

    /** {@code notBilled} says that the site closes bills, and that this month is on none. */
    record Month(String label, String amount, boolean notBilled) {}

    record Line(String month, String netid, String name, String amount) {}

    record Member(String name, List<String> amounts) {}

    static @Nullable ChargesView of(List<Charge> charges, ReportData data, int mostRows) {
        if (charges.isEmpty()) {
            return null;
        }
        Collection<List<Charge>> months = charges.stream()
                .collect(Collectors.groupingBy(Charge::month, TreeMap::new, Collectors.toList()))
                .values();
        List<List<Charge>> lines =
                months.stream().flatMap(ChargesView::byPerson).toList();
        ChargeSum sum = ChargeSum.of(charges);
        return new ChargesView(
                sum.currency(),
                sum.amount(),
                sum.incomplete(),
                months.stream()
                        .map(month -> new Month(
                                DATES.month(month.get(0).month()),
                                amount(month),
                                data.figures().notBilled().contains(month.get(0).month())))
                        .toList(),
                months.size() > 1,
                Capped.of(
                        lines,
                        mostRows,
                        own -> new Line(
                                DATES.month(own.get(0).month()),
                                own.get(0).key().netid().toString(),
                                data.nameOf(own.get(0).key().netid()),
                                amount(own))),
                Capped.of(
                        largestFirst(charges),
                        mostRows,
                        own -> new Member(
                                data.nameOf(own.get(0).key().netid()),
                                months.stream()
                                        .map(month -> amount(own.stream()
                                                .filter(line -> line.month()
                                                        .equals(month.get(0).month()))
                                                .toList()))
                                        .toList())),
                FundsView.of(charges, data));
    }

    private static List<List<Charge>> largestFirst(List<Charge> charges) {
        return byPerson(charges)
                .map(own -> Map.entry(Charge.total(own, own.get(0).currency()).negate(), own))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Stream<List<Charge>> byPerson(List<Charge> charges) {
        return charges.stream()
                .collect(Collectors.groupingBy(
                        line -> line.key().netid(), () -> new TreeMap<>(NetId.ORDER), Collectors.toList()))
                .values()
                .stream();
    }

    private static String amount(List<Charge> lines) {
        return ChargeSum.of(lines).amount();
    }

    /** The grid is shown only for a few months, because more columns would not fit on a phone. */
    boolean hasGrid() {
        return severalMonths && months.size() <= MOST_COLUMNS;
    }
}
