package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.billing.Bill;
import org.corehours.billing.BillLine;
import org.corehours.billing.Charge;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/**
 * A sponsor's charges for each account and fund.
 *
 * @param accounts is empty if the sponsor has only one account with one fund.
 * @param adjusted is the sum of the credits and corrections on the period's closed bills. It is empty if there are none.
 * @param billed is the charges of the closed bills together with {@code adjusted}.
 * @param notBilled names the months whose charges are on no bill, and so have no fund.
 */
record FundsView(List<Row> accounts, String adjusted, String billed, String notBilled) {
    /** {@code fund} is empty if the account is billed under its own name. */
    record Row(String account, String fund, String amount) {}

    /** {@code charges} are the reader's own, and there is at least one. */
    static FundsView of(List<Charge> charges, ReportData data) {
        Currency currency = charges.get(0).currency();
        Set<UsageKey> keys = charges.stream().map(Charge::key).collect(Collectors.toSet());

        Map<Boolean, List<BillLine>> byIsUsage = charges.stream()
                .map(charge -> NetId.of(charge.sponsorCell(Set.of())))
                .distinct()
                .flatMap(sponsor -> data.figures().byFund().getOrDefault(sponsor, List.of()).stream())
                .collect(Collectors.partitioningBy(line -> line.kind() == BillLine.Kind.USAGE));
        List<BillLine> usage = byIsUsage.getOrDefault(true, List.of()).stream()
                .filter(line -> keys.contains(line.key()))
                .toList();
        List<BillLine> others = data.audience().isAboutGroups() ? byIsUsage.getOrDefault(false, List.of()) : List.of();
        List<Row> rows = new ArrayList<>();
        Bill.grouped(usage, line -> line.key().account())
                .forEach((account, own) -> Bill.grouped(own, BillLine::fund)
                        .forEach((fund, lines) -> rows.add(new Row(
                                account,
                                fund.equals(account) ? "" : fund,
                                lines.stream().allMatch(line -> line.amount().isEmpty())
                                        ? ""
                                        : NUMBERS.money(BillLine.total(lines, currency))))));
        BigDecimal adjusted = BillLine.total(others, currency);
        Map<Boolean, List<Charge>> byIsOpen = charges.stream()
                .collect(Collectors.partitioningBy(
                        line -> data.figures().notBilled().contains(line.month())));
        return new FundsView(
                rows.size() > 1 ? rows : List.of(),
                others.isEmpty() ? "" : NUMBERS.money(adjusted),
                NUMBERS.money(Charge.total(byIsOpen.getOrDefault(false, List.of()), currency)
                        .add(adjusted)),
                byIsOpen.getOrDefault(true, List.of()).stream()
                        .map(Charge::month)
                        .distinct()
                        .sorted()
                        .map(DATES::month)
                        .collect(Collectors.joining(", ")));
    }

    boolean hasSeveral() {
        return !accounts.isEmpty();
    }
}
