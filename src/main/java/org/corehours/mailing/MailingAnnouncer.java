package org.corehours.mailing;

import java.time.YearMonth;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.corehours.host.Console;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.usage.NetId;
import org.corehours.usage.ReportType;

/** Tells the administrator the state of a mailing, and whom it has not reached. */
record MailingAnnouncer(Console console, ReportRequest request) {
    private static final int MOST_NAMED = 50;

    void printStatus(MailingStatus status) {
        Mailing mailing = status.mailing();
        boolean rehearsal = request.mode() == Mode.REHEARSAL;
        console.note((rehearsal ? "The rehearsal of " + mailing : StringUtils.capitalize(mailing.toString())) + " is "
                + (status.state().equals("held") ? "held by --only" : status.state()) + ": " + status.counts() + ".");
        explainHeld(status);
        unsubscribedRecipients(status)
                .forEach(message -> console.warn(message.description()
                        + " has unsubscribed, and so gets nothing; --to sends the report to an address that you name"));
        if (status.hasLostReports()) {
            console.warn("some of its reports were lost with the state before they were sent; to send them: "
                    + command(mailing));
        }
        List<Message> news = status.news();
        news.stream()
                .limit(MOST_NAMED)
                .forEach(message ->
                        console.warn(message.state() + ": " + message.description() + ": " + message.reason()));
        if (news.size() > MOST_NAMED) {
            console.warn("likewise: "
                    + NetId.join(news.stream()
                            .skip(MOST_NAMED)
                            .map(Message::recipient)
                            .toList()));
        }
        if (!news.isEmpty() && request.mode() == Mode.EMAIL && mailing.type() == ReportType.BILL) {
            console.warn("to send one of these again, mend its address, and run: " + command(mailing)
                    + " --resend NETID-OR-ADDRESS");
        } else if (!news.isEmpty() && request.mode() == Mode.EMAIL && mailing.type() != ReportType.WATCH) {
            console.warn("to send one of these again: " + command(mailing) + " --resend NETID"
                    + (news.stream().anyMatch(message -> message.kind() != Message.Kind.REPORT)
                            ? ", or for a copy or a digest, its address"
                            : ""));
        }
    }

    /**
     * Someone who names a reader in {@code corehours send} expects the report to arrive, and so is told if that reader
     * has unsubscribed.
     */
    List<Message> unsubscribedRecipients(MailingStatus status) {
        return request.mode() == Mode.ONE_OFF ? status.unsubscribed() : List.of();
    }

    private void explainHeld(MailingStatus status) {
        int held = status.reports(Message.State.HELD).size();
        if (held > 0) {
            String text = held + (held == 1 ? " report is" : " reports are")
                    + " held, and so is the digest. The next --email run for this same period without --only sends them"
                    + ", also if it is cron's: " + command(status.mailing())
                    + ". A run for another period does not. To drop them: corehours cancel "
                    + status.mailing().type();
            if (request.delivery().only().isEmpty()) {
                console.note(text);
            } else {
                console.warn(text);
            }
        }
    }

    private static String command(Mailing mailing) {
        return mailing.type() == ReportType.BILL
                ? "corehours bill --month " + monthOf(mailing) + " --close --email"
                : "corehours report " + mailing.type() + " " + mailing.period().asOptions() + " --email";
    }

    private static YearMonth monthOf(Mailing mailing) {
        return YearMonth.from(mailing.period().first());
    }
}
