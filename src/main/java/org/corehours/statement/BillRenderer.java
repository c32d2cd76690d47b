package org.corehours.statement;

import static org.corehours.text.Language.DATES;
import static org.corehours.text.Language.NUMBERS;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.corehours.bills.Bill;
import org.corehours.bills.Statement;
import org.corehours.mail.Letter;
import org.corehours.report.template.Templates;
import org.corehours.usage.NetId;

/** Renders a bill's statements, their mails, and the totals for the administrators. */
public record BillRenderer(Templates templates, String site, Function<NetId, String> nameOf) {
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

    public String page(Statement statement) {
        return templates.render("statement.html", view(statement));
    }

    /** The statement is attached as {@code page}. */
    public Letter letter(Statement statement, String page) {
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
    public String totals(Bill bill, boolean closed) {
        return templates.render("bill.txt", view(bill, closed, false, List.of()));
    }

    /** The totals by fund, for the administrators, with {@code totalsCsv} attached. */
    public Letter digest(Bill bill, String totalsCsv, List<String> remarks) {
        BillView view = view(bill, true, true, remarks);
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
        return StatementView.of(statement, site, nameOf);
    }

    private BillView view(Bill bill, boolean closed, boolean mailed, List<String> remarks) {
        List<StatementView> statements = bill.statements().stream()
                .map(statement -> StatementView.of(statement, site, NetId::toString))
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
