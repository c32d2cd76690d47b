package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;

import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.BillLine;
import org.corehours.billing.Charge;
import org.corehours.billing.ChargeSum;
import org.corehours.mail.Capped;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;

/**
 * The charges in a report, summed from lines of charges.csv.
 *
 * @param incomplete says that at least one line has no amount.
 * @param lines has one entry for each month and person.
 *
 */
record ChargesView(
        String currency,
        String total,
        boolean incomplete,
        List<Month> months,
        boolean severalMonths,
        Capped<Line> lines,
        FundsView funds) {

    record Month(String label, String amount) {}

    record Line(String month, String netid, String name, String amount) {}

    static @Nullable ChargesView of(List<Charge> charges, ReportData data, int mostRows) {
        return of(charges, FundsView.adjustmentsOf(charges, data), data, mostRows);
    }

    /** Has no rows. A sponsor who has no charges in the period can still have adjustments. */
    static @Nullable ChargesView ofEveryone(ReportData data) {
        return of(data.figures().charges().orElse(List.of()), data.figures().adjustments(), data, 0);
    }

    private static @Nullable ChargesView of(
            List<Charge> charges, List<BillLine> adjustments, ReportData data, int mostRows) {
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
                        .map(month -> new Month(DATES.month(month.get(0).month()), amount(month)))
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
                FundsView.of(charges, adjustments, data));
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
}
