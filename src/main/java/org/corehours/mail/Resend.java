package org.corehours.mail;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.host.Failure;
import org.corehours.settings.Address;
import org.corehours.settings.MailSettings;
import org.corehours.state.Database;
import org.corehours.usage.NetId;

/** {@code --resend}: puts chosen messages back in the queue, as they were. */
public final class Resend {
    private Resend() {}

    /** A report that was refused goes to whatever address {@code lookUp} now finds. */
    public static void queue(
            Database database,
            Receipts receipts,
            Mailing mailing,
            Set<NetId> recipients,
            MailSettings settings,
            Function<Message, Optional<Address>> lookUp) {
        String request = recipients.stream()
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
                throw Failure.badInput("--resend: " + mailing + " has no report for " + recipient);
            }
        }
        for (Message message : messages) {
            if (message.state() == Message.State.CANCELLED
                    || new LetterRepository(database).of(message).isEmpty()) {
                throw Failure.badInput("--resend: the report for " + message.recipient()
                        + (message.state() == Message.State.CANCELLED
                                ? " was cancelled"
                                : " is older than mail.keep-days, or was lost with the state")
                        + "; --reissue mails the period afresh");
            }
        }
        messages.forEach(message -> receipts.note(message, Receipt.Standing.DUE));
        database.commit(() -> {
            for (Message message : messages) {
                boolean wasRefused = message.kind() == Message.Kind.REPORT
                        && (message.state() == Message.State.REFUSED
                                || message.address().isEmpty());
                // The message gets a new id, because mail servers drop a message whose id they have seen.
                outbox.requeue(
                        message,
                        wasRefused ? lookUp.apply(message).map(Address::mailbox).orElse("") : message.address(),
                        Mime.newId(settings));
            }
            new MailingRepository(database).setResendRequest(mailing, request);
        });
    }
}
