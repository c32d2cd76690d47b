package org.corehours.report.view;

import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.report.data.ReportData;
import org.corehours.text.Numbers;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;

/**
 * What some lines of charges.csv come to.
 *
 * @param incomplete whether some have no amount
 * @param lines one for each month and person
 * @param members the same as a grid, largest first, with an amount for each of {@code months}
 */
record ChargesView(
        String currency,
        String total,
        boolean incomplete,
        List<Month> months,
        boolean severalMonths,
        Capped<Line> lines,
        Capped<Member> members) {
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.US);

    private static final int MOST_COLUMNS = 3;

    record Month(String label, String amount) {}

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
        return new ChargesView(
                charges.get(0).currency().getCurrencyCode(),
                amount(charges),
                charges.stream().anyMatch(line -> line.amount().isEmpty()),
                months.stream()
                        .map(month -> new Month(MONTH.format(month.get(0).month()), amount(month)))
                        .toList(),
                months.size() > 1,
                Capped.of(
                        lines,
                        mostRows,
                        own -> new Line(
                                MONTH.format(own.get(0).month()),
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
                                        .toList())));
    }

    private static List<List<Charge>> largestFirst(List<Charge> charges) {
        return byPerson(charges)
                .sorted(Comparator.comparing(
                        own -> Charge.total(own, own.get(0).currency()).negate()))
                .toList();
    }

    private static Stream<List<Charge>> byPerson(List<Charge> charges) {
        return charges.stream()
                .collect(Collectors.groupingBy(
                        line -> line.key().netid(), () -> new TreeMap<>(NetId.ORDER), Collectors.toList()))
                .values()
                .stream();
    }

    /** Empty where no line has an amount, which is not the same as free. */
    static String amount(List<Charge> lines) {
        return lines.stream().allMatch(line -> line.amount().isEmpty())
                ? ""
                : Numbers.money(Charge.total(lines, lines.get(0).currency()));
    }

    /** A grid of more months would not fit a phone. */
    boolean hasGrid() {
        return severalMonths && months.size() <= MOST_COLUMNS;
    }
}
