package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Bill;
import org.corehours.billing.BillLine;
import org.corehours.billing.Charge;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * A sponsor's charges for each account and fund.
 *
 * @param accounts is empty if the sponsor has only one account with one fund.
 * @param adjusted is the sum of the credits and corrections on the period's closed bills. It is empty if there are none.
 * @param billed is all the charges together with {@code adjusted}.
 * @param onStatements is the same, without the charges that are on no bill.
 * @param notBilled names the months whose charges are on no bill, and so have no fund.
 */
record FundsView(List<Row> accounts, String adjusted, String billed, String onStatements, String notBilled) {
    /** {@code fund} is empty if the account is billed under its own name, or if these charges are {@code onNoBill}. */
    record Row(String account, String fund, String amount, boolean onNoBill) {}

    /** {@code charges} are the reader's own, and there is at least one. {@code adjustments} count only in a mailing about groups. */
    static FundsView of(List<Charge> charges, List<BillLine> adjustments, ReportData data) {
        Currency currency = charges.get(0).currency();
        Set<UsageKey> keys = charges.stream().map(Charge::key).collect(Collectors.toSet());
        List<BillLine> usage = linesOfSponsors(charges, data)
                .filter(line -> line.kind() == BillLine.Kind.USAGE && keys.contains(line.key()))
                .toList();
        List<BillLine> others = data.audience().isAboutGroups() ? adjustments : List.of();
        List<Row> rows = new ArrayList<>();
        Bill.grouped(usage, line -> line.key().account())
                .forEach((account, own) -> Bill.grouped(own, BillLine::fund)
                        .forEach((fund, lines) -> rows.add(new Row(
                                account,
                                fund.equals(account) ? "" : fund,
                                lines.stream().allMatch(line -> line.amount().isEmpty())
                                        ? ""
                                        : NUMBERS.money(BillLine.total(lines, currency)),
                                false))));
        BigDecimal adjusted = BillLine.total(others, currency);
        Map<Boolean, List<Charge>> byIsOpen = charges.stream()
                .collect(Collectors.partitioningBy(
                        line -> data.figures().notBilled().contains(line.month())));
        List<Row> open = rowsOnNoBill(byIsOpen.getOrDefault(true, List.of()), currency);
        boolean hasSeveral = rows.size() > 1
                || charges.stream()
                                .map(charge -> charge.key().account())
                                .distinct()
                                .count()
                        > 1;
        rows.addAll(open);
        return new FundsView(
                hasSeveral && rows.size() > 1 ? rows : List.of(),
                others.isEmpty() ? "" : NUMBERS.money(adjusted),
                NUMBERS.money(Charge.total(charges, currency).add(adjusted)),
                NUMBERS.money(Charge.total(byIsOpen.getOrDefault(false, List.of()), currency)
                        .add(adjusted)),
                byIsOpen.getOrDefault(true, List.of()).stream()
                        .map(Charge::month)
                        .distinct()
                        .sorted()
                        .map(DATES::month)
                        .collect(Collectors.joining(", ")));
    }

    /** The credits and corrections of the sponsor who has these charges. */
    static List<BillLine> adjustmentsOf(List<Charge> charges, ReportData data) {
        Set<Party> sponsors =
                charges.stream().flatMap(charge -> charge.sponsor().stream()).collect(Collectors.toSet());
        // An account without a sponsor can have the same name as the reader.
        Predicate<Party> isNamesake = party -> party.isAccount()
                && !sponsors.contains(party)
                && data.figures().namesakes().contains(NetId.of(party.id()));
        return linesOfSponsors(charges, data)
                .filter(line -> line.kind() != BillLine.Kind.USAGE
                        && line.charge().sponsor().filter(isNamesake).isEmpty())
                .toList();
    }

    private static Stream<BillLine> linesOfSponsors(List<Charge> charges, ReportData data) {
        return charges.stream()
                .map(charge -> NetId.of(charge.sponsorCell(Set.of())))
                .distinct()
                .flatMap(sponsor -> data.figures().byFund().getOrDefault(sponsor, List.of()).stream());
    }

    private static List<Row> rowsOnNoBill(List<Charge> open, Currency currency) {
        return open.stream()
                .collect(Collectors.groupingBy(charge -> charge.key().account(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(own -> new Row(
                        own.getKey(),
                        "",
                        own.getValue().stream()
                                        .allMatch(charge -> charge.amount().isEmpty())
                                ? ""
                                : NUMBERS.money(Charge.total(own.getValue(), currency)),
                        true))
                .toList();
    }

    boolean hasSeveral() {
        return !accounts.isEmpty();
    }
}
