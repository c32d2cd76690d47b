package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Bill;
import org.corehours.billing.BillLine;
import org.corehours.billing.Charge;
import org.corehours.billing.ChargeSum;
import org.corehours.mail.Bar.TableBar;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;

/**
 * Shows the hours of every department and of the largest groups.
 *
 * @param currency is empty at a site without charges.
 * @param charged includes the credits and corrections of the period's closed bills, which come to {@code adjusted}.
 * @param notBilled names the months that are on no bill, at a site that closes bills. Their charges are {@code unbilled}.
 * @param unpriced says that some hours have no price, so no charge includes them.
 */
record SharesView(
        List<Row> departments,
        List<Row> groups,
        int moreGroups,
        boolean groupsHaveDepartments,
        String currency,
        String charged,
        String adjusted,
        String notBilled,
        String unbilled,
        boolean unpriced) {
    private static final int LARGEST_BY_CPU = 10;
    private static final int LARGEST_BY_GPU = 5;
    private static final int LONGEST_IN_TEXT = 28;

    /**
     * The {@code change} is that of the CPU-hours. A group's {@code department} is the one that has most of its
     * CPU-hours.
     */
    record Row(
            String name,
            String department,
            String cpuHours,
            String cpuShare,
            TableBar bar,
            String change,
            String gpuHours,
            String people,
            String charge) {
        /** Returns the name, shortened to fit in the text summary. */
        String shortName() {
            return name.codePointCount(0, name.length()) <= LONGEST_IN_TEXT
                    ? name
                    : name.substring(0, name.offsetByCodePoints(0, LONGEST_IN_TEXT - 3)) + "...";
        }
    }

    private record Share<K>(K key, List<HistoryRow> rows, Tally tally) {
        long cpu() {
            return tally.amounts().cpu();
        }

        long gpu() {
            return tally.amounts().gpu();
        }
    }

    static SharesView of(CentreFigures figures) {
        List<Charge> charges = figures.data.charges().orElse(List.of());
        // If both groups and departments are Slurm's accounts, the table of groups would repeat that of departments.
        boolean repeats = figures.departments.byAccount()
                && Tally.groupsIn(figures.rows).stream().allMatch(Party::isAccount);
        List<Share<Party>> groups = repeats ? List.of() : ranked(byGroup(figures.rows));
        List<Row> largest = groups(figures, groups);
        List<BillLine> others = figures.data.adjustments();
        List<Charge> open = charges.stream()
                .filter(line -> figures.data.notBilled().contains(line.month()))
                .toList();
        ChargeSum sum = ChargeSum.of(charges);
        return new SharesView(
                departments(figures, charges, others),
                largest,
                groups.size() - largest.size(),
                !figures.departments.byAccount(),
                sum.currency(),
                total(charges, others),
                others.isEmpty() ? "" : total(List.of(), others),
                open.stream()
                        .map(Charge::month)
                        .distinct()
                        .sorted()
                        .map(DATES::month)
                        .collect(Collectors.joining(", ")),
                ChargeSum.of(open).amount(),
                sum.incomplete());
    }

    boolean anyGroups() {
        return !groups.isEmpty();
    }

    /** {@code others} are credits and corrections. */
    private static String total(List<Charge> charges, List<BillLine> others) {
        if (others.isEmpty()) {
            return ChargeSum.of(charges).amount();
        }
        Currency currency = others.get(0).charge().currency();
        return NUMBERS.money(Charge.total(charges, currency).add(BillLine.total(others, currency)));
    }

    private static List<Row> departments(CentreFigures figures, List<Charge> charges, List<BillLine> others) {
        Departments departments = figures.departments;
        Map<String, List<HistoryRow>> before =
                departments.group(figures.earlier.before().orElse(List.of()));
        Map<String, List<Charge>> charged = charges.stream()
                .collect(Collectors.groupingBy(line -> departments.nameOf(line.key(), line.affiliation())));
        Map<String, List<BillLine>> adjusted = Bill.grouped(
                others, line -> departments.nameOf(line.key(), line.charge().affiliation()));
        List<Share<String>> shares = ranked(departments.group(figures.rows));
        return shares.stream()
                .map(share -> row(
                        departments.label(share.key()),
                        "",
                        share,
                        shares.get(0),
                        figures,
                        before,
                        total(
                                charged.getOrDefault(share.key(), List.of()),
                                adjusted.getOrDefault(share.key(), List.of()))))
                .toList();
    }

    private static List<Row> groups(CentreFigures figures, List<Share<Party>> all) {
        Map<Party, List<HistoryRow>> before = byGroup(figures.earlier.before().orElse(List.of()));
        Set<Party> largest = Stream.concat(
                        all.stream().limit(LARGEST_BY_CPU),
                        all.stream()
                                .filter(share -> share.gpu() > 0)
                                .sorted(Comparator.comparingLong(share -> -share.gpu()))
                                .limit(LARGEST_BY_GPU))
                .map(Share::key)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(share -> largest.contains(share.key()))
                .map(share -> row(
                        figures.nameOf(share.key()),
                        ranked(figures.departments.group(share.rows())).get(0).key(),
                        share,
                        all.get(0),
                        figures,
                        before,
                        ""))
                .toList();
    }

    private static SortedMap<Party, List<HistoryRow>> byGroup(List<HistoryRow> rows) {
        Map<Party, List<HistoryRow>> groups = rows.stream()
                .filter(row -> row.sponsor().isPresent())
                .collect(Collectors.groupingBy(row -> row.sponsor().orElseThrow()));
        return new TreeMap<>(groups);
    }

    private static <K> List<Share<K>> ranked(SortedMap<K, List<HistoryRow>> rows) {
        return rows.entrySet().stream()
                .map(own -> new Share<>(own.getKey(), own.getValue(), Tally.of(own.getValue())))
                .sorted(Comparator.comparingLong(share -> -share.cpu()))
                .toList();
    }

    private static <K> Row row(
            String name,
            String department,
            Share<K> share,
            Share<K> largest,
            CentreFigures figures,
            Map<K, List<HistoryRow>> before,
            String charge) {
        return new Row(
                name,
                department,
                Wording.hours(share.cpu()),
                NUMBERS.share(
                        (double) share.cpu(), (double) figures.total.amounts().cpu()),
                TableBar.of(share.cpu(), largest.cpu()),
                NUMBERS.change(Tally.seconds(before.getOrDefault(share.key(), List.of()), Measure.CPU), share.cpu()),
                Wording.hours(share.gpu()),
                NUMBERS.grouped(share.tally().people()),
                charge);
    }
}
