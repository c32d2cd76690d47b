package org.corehours.mail;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.platform.Console;
import org.corehours.usage.NetId;

/** Tells the administrator the state of a mailing, and whom it has not reached. */
record MailingAnnouncer(Console console, Request request, MailingTask task) {
    private static final int MOST_NAMED = 50;

    void printStatus(MailingStatus status) {
        Mailing mailing = status.mailing();
        boolean rehearsal = request.mode() == Mode.REHEARSAL;
        console.note((rehearsal ? "The rehearsal of " + mailing : StringUtils.capitalize(mailing.toString())) + " is "
                + (status.state().equals("held") ? "held by --only" : status.state()) + ": " + status.counts()
                + (request.delivery().resend().isEmpty() ? "." : " in all."));
        explainHeld(status);
        unsubscribedRecipients(status)
                .forEach(message -> console.warn(message.description()
                        + " has unsubscribed, and so gets nothing; --to sends the report to an address that you name"));
        if (status.hasLostReports()) {
            console.warn("some of its reports were lost with the state before they were sent; to send them: "
                    + task.commandFor(mailing));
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
        if (!news.isEmpty() && request.mode() == Mode.EMAIL) {
            task.howToResend(mailing, news).ifPresent(console::warn);
        }
    }

    boolean needsAttention(MailingStatus status) {
        return !status.news().isEmpty() || !unsubscribedRecipients(status).isEmpty();
    }

    /**
     * Someone who names a reader in {@code corehours send} expects the report to arrive, and so is told if that reader
     * has unsubscribed.
     */
    private List<Message> unsubscribedRecipients(MailingStatus status) {
        return request.mode() == Mode.ONE_OFF ? status.unsubscribed() : List.of();
    }

    private void explainHeld(MailingStatus status) {
        int held = status.reports(Message.State.HELD).size();
        if (held > 0) {
            String text = held + (held == 1 ? " report is" : " reports are")
                    + " held, and so is the digest. The next --email run for this same period without --only sends them"
                    + ", also if it is cron's: " + task.commandFor(status.mailing())
                    + ". A run for another period does not. To drop them: corehours cancel "
                    + status.mailing().type();
            if (request.delivery().only().isEmpty()) {
                console.note(text);
            } else {
                console.warn(text);
            }
        }
    }
}
