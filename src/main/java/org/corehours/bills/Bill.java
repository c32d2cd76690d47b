package org.corehours.bills;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.billing.Charge;
import org.corehours.billing.Tariff;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.RunKind;

/**
 * One month's bill.
 *
 * @param tariff the rates with which it was made, from which a later bill works out what one job was charged
 * @param unfinished the QOS and state by which each run that had not ended was priced, by {@link UsageByKind#nameOf};
 *     it is empty unless a rate selects by them
 */
public record Bill(YearMonth month, Tariff tariff, Map<String, RunKind> unfinished, List<BillLine> lines) {
    /** What one fund pays for one sponsor's people. */
    public record Total(String fund, String sponsor, BigDecimal amount) {}

    public Currency currency() {
        return tariff.currency();
    }

    public BigDecimal total() {
        return BillLine.total(lines, currency());
    }

    public SortedMap<String, List<BillLine>> byFund() {
        return grouped(lines, BillLine::fund);
    }

    public List<Total> totals() {
        List<Total> totals = new ArrayList<>();
        byFund().forEach((fund, own) -> grouped(own, BillLine::sponsor)
                .forEach((sponsor, part) -> totals.add(new Total(fund, sponsor, BillLine.total(part, currency())))));
        return totals;
    }

    /** One statement for each fund. They are numbered in the order of the fund codes, such as {@code 2026-11-001}. */
    public List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        byFund().forEach((fund, own) -> statements.add(new Statement(
                String.format(Locale.ROOT, "%s-%03d", month, statements.size() + 1),
                month,
                fund,
                currency(),
                own,
                false)));
        return statements;
    }

    /** The usage as it was before it was shared among the funds. */
    public List<Charge> charges() {
        return Charge.merged(lines.stream()
                .filter(line -> line.kind() == BillLine.Kind.USAGE)
                .map(BillLine::charge)
                .toList());
    }

    /** The same bill, with each cluster under the name that the reports use today. */
    public Bill in(ClusterRules clusters) {
        return new Bill(
                month,
                tariff.in(clusters),
                unfinished,
                lines.stream().map(line -> line.in(clusters)).toList());
    }

    public static SortedMap<String, List<BillLine>> grouped(List<BillLine> lines, Function<BillLine, String> by) {
        return lines.stream().collect(Collectors.groupingBy(by, TreeMap::new, Collectors.toList()));
    }
}
