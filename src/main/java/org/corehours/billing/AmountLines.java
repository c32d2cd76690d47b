package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** Turns the rows of the adjustments file that have an amount into lines. */
record AmountLines(Today today, Facts facts) {
    /** {@code billed} has the lines of all bills so far, and of this one. */
    List<BillLine> of(YearMonth month, List<BillLine> billed) {
        Funds funds = today.funds().apply(month);
        Map<String, List<BillLine>> byAccount = billed.stream()
                .collect(Collectors.groupingBy(line -> line.key().account().toLowerCase(Locale.ROOT)));
        return today.adjustments().in(month, Adjustment.Amount.class).stream()
                .flatMap(row ->
                        linesOf(row, byAccount.getOrDefault(row.account().toLowerCase(Locale.ROOT), List.of()), funds)
                                .stream())
                .toList();
    }

    private List<BillLine> linesOf(Adjustment.Amount row, List<BillLine> earlier, Funds funds) {
        if (earlier.isEmpty() && !funds.everNamed().containsKey(row.account())) {
            facts.unknownAccount(row.account()).ifPresent(unknown -> {
                throw row.row().error("the row names " + unknown);
            });
        }
        Affiliation own = facts.affiliationOf(row.account());
        BillLine line = BillLine.credit(
                row.month(),
                new UsageKey("", "", NetId.NOBODY, row.account()),
                Adjustment.Amount.ITEM,
                latestSponsorIn(earlier.stream()
                                .filter(each -> each.forMonth().equals(row.month()))
                                .toList())
                        .or(() -> own.sponsor().flatMap(Party::asPerson).map(NetId::toString))
                        .or(() -> latestSponsorIn(earlier))
                        .orElse(""),
                row.amount(),
                today.tariff().currency(),
                row.reason());
        return funds.shareOut(line, own.ancestors());
    }

    /** The sponsor of an account's latest hours after any correction, if they have only one. */
    private static Optional<String> latestSponsorIn(List<BillLine> billed) {
        return billed.stream()
                .filter(line -> line.kind() != BillLine.Kind.CREDIT)
                .collect(Collectors.groupingBy(BillLine::forMonth, TreeMap::new, Collectors.toList()))
                .descendingMap()
                .values()
                .stream()
                .map(AmountLines::sponsorsWithHours)
                .filter(sponsors -> !sponsors.isEmpty())
                .findFirst()
                .filter(sponsors -> sponsors.size() == 1)
                .map(sponsors -> sponsors.get(0));
    }

    private static List<String> sponsorsWithHours(List<BillLine> lines) {
        return lines.stream()
                .collect(Collectors.groupingBy(BillLine::sponsor, Collectors.summingLong(BillLine::seconds)))
                .entrySet()
                .stream()
                .filter(net -> net.getValue() > 0)
                .map(Map.Entry::getKey)
                .toList();
    }
}
