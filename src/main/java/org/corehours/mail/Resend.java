package org.corehours.mail;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.host.Failure;
import org.corehours.settings.Address;
import org.corehours.settings.MailSettings;
import org.corehours.state.Database;
import org.corehours.usage.NetId;
import org.corehours.usage.ReportType;

/** {@code --resend}: puts chosen messages back in the queue, as they were. */
public final class Resend {
    private Resend() {}

    /**
     * A report that was refused goes to whatever address {@code lookUp} now finds, and so does every statement.
     *
     * @param asked the names that the administrator gave
     * @param recipients the {@link Message#recipient}s that those names stand for
     */
    public static void queue(
            Database database,
            Receipts receipts,
            Mailing mailing,
            Set<NetId> asked,
            Set<NetId> recipients,
            MailSettings settings,
            Function<Message, Optional<Address>> lookUp) {
        boolean isBill = mailing.type() == ReportType.BILL;
        String request = asked.stream()
                .map(each -> each.inLowerCase().toString())
                .sorted()
                .collect(Collectors.joining(","));
        // The same command after a crash continues the earlier request. Starting again would send a third copy.
        if (request.equals(mailing.resendRequest())) {
            return;
        }
        Outbox outbox = new Outbox(database);
        List<Message> theirs = outbox.messages(mailing).stream()
                .filter(message -> message.kind() != Message.Kind.SAMPLE && recipients.contains(message.recipient()))
                .toList();
        // One address may get copies of many reports. If some of those copies failed, only they are sent again.
        Set<NetId> troubled = theirs.stream()
                .filter(message -> message.state().needsAttention())
                .map(Message::recipient)
                .collect(Collectors.toSet());
        List<Message> messages = theirs.stream()
                .filter(message -> message.state().needsAttention() || !troubled.contains(message.recipient()))
                .toList();
        for (NetId recipient : recipients) {
            if (messages.stream().noneMatch(each -> each.recipient().equals(recipient))) {
                throw Failure.badInput(
                        "--resend: " + mailing + " has no " + (isBill ? "statement" : "report") + " for " + recipient);
            }
        }
        for (Message message : messages) {
            boolean isCancelled = message.state() == Message.State.CANCELLED && !isBill;
            if (isCancelled || new LetterRepository(database).of(message).isEmpty()) {
                throw Failure.badInput("--resend: the " + (isBill ? "statement " : "report for ") + message.recipient()
                        + (isCancelled ? " was cancelled" : " is older than mail.keep-days, or was lost with the state")
                        + (isBill
                                ? "; corehours bill --out DIR writes its fund's page"
                                : "; --reissue mails the period afresh"));
            }
        }
        Map<Message, String> addresses = new LinkedHashMap<>();
        for (Message message : messages) {
            boolean looksUp = message.kind() == Message.Kind.REPORT
                    && (isBill
                            || message.state() == Message.State.REFUSED
                            || message.address().isEmpty());
            addresses.put(
                    message,
                    looksUp ? lookUp.apply(message).map(Address::mailbox).orElse("") : message.address());
        }
        messages.forEach(message -> receipts.note(message, Receipt.Standing.DUE));
        database.commit(() -> {
            // Each message gets a new id, because mail servers drop a message whose id they have seen.
            addresses.forEach((message, address) -> outbox.requeue(message, address, Mime.newId(settings)));
            new MailingRepository(database).setResendRequest(mailing, request);
        });
    }
}
