package org.corehours.billing;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.time.YearMonth;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.mail.Letter;
import org.corehours.mail.Templates;
import org.corehours.usage.NetId;

/**
 * Renders a bill's statements, their mails, and the totals for the administrators.
 *
 * @param contact the address for questions; it is empty if the site has none
 */
record BillRenderer(Templates templates, String site, String contact, Function<NetId, String> nameOf) {
    /**
     * The fields of a bill's totals.
     *
     * @param mailed says that these totals are the digest of a mailing.
     */
    record BillView(
            String site,
            String period,
            String currency,
            List<Fund> funds,
            String total,
            boolean incomplete,
            boolean closed,
            boolean mailed,
            List<String> remarks) {
        boolean hasRemarks() {
            return !remarks.isEmpty();
        }
    }

    record Fund(
            String number,
            String fund,
            String sponsors,
            String usage,
            String credits,
            String corrections,
            String total) {}

    /** The fields of the totals of several closed bills. {@code notBilled} names the months that have none. */
    record SummaryView(
            String site,
            String first,
            String last,
            List<Paid> funds,
            List<Paid> totals,
            String notBilled,
            boolean incomplete) {}

    record Paid(String fund, String currency, String usage, String credits, String corrections, String total) {
        static Paid of(String fund, List<BillLine> lines) {
            Currency currency = lines.get(0).charge().currency();
            Function<BillLine.Kind, String> sum = kind -> Optional.of(
                            lines.stream().filter(line -> line.kind() == kind).toList())
                    .filter(own -> !own.isEmpty())
                    .map(own -> NUMBERS.money(BillLine.total(own, currency)))
                    .orElse("");
            return new Paid(
                    fund,
                    currency.getCurrencyCode(),
                    sum.apply(BillLine.Kind.USAGE),
                    sum.apply(BillLine.Kind.CREDIT),
                    sum.apply(BillLine.Kind.CORRECTION),
                    NUMBERS.money(BillLine.total(lines, currency)));
        }
    }

    /** What each fund has paid on the bills of some months. */
    String summary(List<Bill> bills, List<YearMonth> months) {
        Collection<List<BillLine>> byCurrency = Bill.grouped(
                        bills.stream().flatMap(bill -> bill.lines().stream()).toList(),
                        line -> line.charge().currency().getCurrencyCode())
                .values();
        Set<YearMonth> billed = bills.stream().map(Bill::month).collect(Collectors.toSet());
        return templates.render(
                "bills.txt",
                new SummaryView(
                        site,
                        DATES.longMonth(months.get(0)),
                        DATES.longMonth(months.get(months.size() - 1)),
                        byCurrency.stream()
                                .flatMap(lines -> Bill.grouped(lines, BillLine::fund).entrySet().stream())
                                .map(own -> Paid.of(own.getKey(), own.getValue()))
                                .toList(),
                        byCurrency.stream().map(lines -> Paid.of("", lines)).toList(),
                        months.stream()
                                .filter(month -> !billed.contains(month))
                                .map(DATES::month)
                                .collect(Collectors.joining(", ")),
                        byCurrency.stream()
                                        .flatMap(List::stream)
                                        .filter(line -> line.amount().isEmpty())
                                        .mapToLong(BillLine::seconds)
                                        .sum()
                                > 0));
    }

    String page(Statement statement) {
        return templates.render("statement.html", view(statement));
    }

    /** The statement is attached as {@code page}. */
    Letter letter(Statement statement, String page) {
        StatementView view = view(statement);
        return new Letter(
                templates
                        .phrases()
                        .get(
                                "subject.statement",
                                Map.of(
                                        "site",
                                        site,
                                        "number",
                                        view.number(),
                                        "fund",
                                        view.fund(),
                                        "month",
                                        view.month())),
                templates.render("statement-mail.txt", view),
                templates.render("statement-mail.html", view),
                Optional.of(new Letter.Attachment("statement-" + statement.number() + ".html", page)));
    }

    /** The totals by fund, for the terminal. */
    String totals(Bill bill, boolean closed) {
        return templates.render("bill.txt", view(bill, closed, false, List.of()));
    }

    /** The totals by fund, for the administrators, with {@code totalsCsv} attached. */
    Letter digest(Bill bill, boolean closed, String totalsCsv, List<String> remarks) {
        BillView view = view(bill, closed, true, remarks);
        return new Letter(
                templates
                        .phrases()
                        .get(
                                "subject.bill",
                                Map.of("month", view.period(), "total", view.total(), "currency", view.currency())),
                templates.render("bill.txt", view),
                templates.render("bill.html", view),
                Optional.of(new Letter.Attachment("totals-" + bill.month() + ".csv", totalsCsv)));
    }

    private StatementView view(Statement statement) {
        return StatementView.of(statement, site, contact, nameOf);
    }

    private BillView view(Bill bill, boolean closed, boolean mailed, List<String> remarks) {
        List<StatementView> statements = bill.statements().stream()
                .map(statement -> StatementView.of(statement, site, contact, NetId::toString))
                .toList();
        return new BillView(
                site,
                DATES.longMonth(bill.month()),
                bill.currency().getCurrencyCode(),
                statements.stream()
                        .map(own -> new Fund(
                                own.number(),
                                own.fund(),
                                StringUtils.abbreviate(own.sponsors(), 24),
                                own.usageTotal(),
                                own.hasCredits() ? own.creditsTotal() : "",
                                own.hasCorrections() ? own.correctionsTotal() : "",
                                own.total()))
                        .toList(),
                NUMBERS.money(bill.total()),
                statements.stream().anyMatch(StatementView::incomplete),
                closed,
                mailed,
                remarks);
    }
}
