package org.corehours.billing;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.usage.RunKind;

/**
 * One month's bill.
 *
 * @param tariff the rates of the day on which it was made
 * @param unfinished the QOS and state by which a release before 2.0.0 priced each run that had not ended, by its id and start
 * @param closing is empty for a bill of such a release
 */
public record Bill(
        YearMonth month,
        Tariff tariff,
        Map<String, RunKind> unfinished,
        List<BillLine> lines,
        Optional<Closing> closing) {
    /**
     * What later bills need to know about this one, besides its lines.
     *
     * @param number counts the bills in the order in which they were closed
     * @param terms those of its own month, and of each closed month whose terms it has changed
     */
    record Closing(int number, LocalDate issued, List<Terms> terms, List<Refund> refunds) {}

    Currency currency() {
        return tariff.currency();
    }

    BigDecimal total() {
        return BillLine.total(lines, currency());
    }

    Optional<Terms> termsOf(YearMonth wanted) {
        return closing.stream()
                .flatMap(own -> own.terms.stream())
                .filter(terms -> terms.month().equals(wanted))
                .findFirst();
    }

    SortedMap<String, List<BillLine>> byFund() {
        return grouped(lines, BillLine::fund);
    }

    /** One statement for each fund. They are numbered in the order of the fund codes, such as {@code 2026-11-001}. */
    List<Statement> statements() {
        Map<String, List<Terms.Payers>> payers = termsOf(month).stream()
                .flatMap(terms -> terms.funds().entrySet().stream())
                .collect(Collectors.groupingBy(
                        each -> each.getKey().name(), Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        List<Statement> statements = new ArrayList<>();
        byFund().forEach((fund, own) -> statements.add(new Statement(
                String.format(Locale.ROOT, "%s-%03d", month, statements.size() + 1),
                month,
                closing.map(Closing::issued),
                fund,
                currency(),
                sharesOf(fund, own, payers),
                own,
                false)));
        return statements;
    }

    /** An account is left out if the fund's share of it is not the same on all its clusters. */
    private static Map<String, BigDecimal> sharesOf(
            String fund, List<BillLine> lines, Map<String, List<Terms.Payers>> payers) {
        Map<String, BigDecimal> shares = new HashMap<>();
        lines.stream().map(line -> line.key().account()).distinct().forEach(account -> {
            List<BigDecimal> parts = payers.getOrDefault(account, List.of()).stream()
                    .map(each -> each.shares().isEmpty()
                            ? BigDecimal.ONE
                            : each.partOf(fund).stripTrailingZeros())
                    .distinct()
                    .toList();
            if (parts.size() == 1) {
                shares.put(account, parts.get(0));
            }
        });
        return shares;
    }

    /** The usage of some lines, as it was before it was shared among the funds. */
    public static List<Charge> charges(List<BillLine> lines) {
        return Charge.merged(lines.stream()
                .filter(line -> line.kind() == BillLine.Kind.USAGE)
                .map(BillLine::charge)
                .toList());
    }

    public static SortedMap<String, List<BillLine>> grouped(List<BillLine> lines, Function<BillLine, String> by) {
        return lines.stream().collect(Collectors.groupingBy(by, TreeMap::new, Collectors.toList()));
    }
}
