package org.corehours.mail;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.platform.Failure;
import org.corehours.platform.Names;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/** {@code --resend}: puts chosen messages of a mailing back in the queue, as they were. */
public record Resend(Postbox postbox, Mailing mailing) {

    /** The names that the administrator gave. */
    public Set<NetId> asked() {
        return postbox.invocation().request().delivery().resend();
    }

    /**
     * A report that was refused goes to whatever address {@code lookUp} now finds, and so does every statement.
     *
     * @param recipients the {@link Message#recipient}s that the {@link #asked} names stand for
     */
    public void queue(Set<NetId> recipients, Function<Message, Optional<Address>> lookUp) {
        String request = asked().stream()
                .map(each -> each.inLowerCase().toString())
                .sorted()
                .collect(Collectors.joining(","));
        // The same command after a crash continues the earlier request. Starting again would send a third copy.
        if (request.equals(mailing.resendRequest())) {
            return;
        }
        List<Message> messages = messagesFor(recipients);
        messages.forEach(this::requireRepeatable);
        Map<Message, String> addresses = new LinkedHashMap<>();
        for (Message message : messages) {
            boolean looksUp = message.kind() == Message.Kind.REPORT
                    && (isOfStatements()
                            || message.state() == Message.State.REFUSED
                            || message.address().isEmpty());
            addresses.put(
                    message,
                    looksUp ? lookUp.apply(message).map(Address::mailbox).orElse("") : message.address());
        }
        postbox.invocation()
                .console()
                .note("Sending again to "
                        + Names.some(addresses.values().stream()
                                .map(address -> address.isEmpty() ? "a reader without an address" : address)
                                .distinct()
                                .toList())
                        + ".");
        Receipts receipts = postbox.receipts();
        messages.forEach(message -> receipts.note(message, Receipt.Standing.DUE));
        MailSettings settings = postbox.invocation().settings().get(MailSettings.class);
        postbox.database().commit(() -> {
            // Each message gets a new id, because mail servers drop a message whose id they have seen.
            addresses.forEach((message, address) -> postbox.outbox().requeue(message, address, Mime.newId(settings)));
            new MailingRepository(postbox.database()).setResendRequest(mailing, request);
        });
    }

    private boolean isOfStatements() {
        return mailing.type().mustArrive();
    }

    /** One address may get copies of many reports. If some of those copies failed, only they are sent again. */
    private List<Message> messagesFor(Set<NetId> recipients) {
        List<Message> theirs = postbox.outbox().messages(mailing).stream()
                .filter(message -> message.kind() != Message.Kind.SAMPLE && recipients.contains(message.recipient()))
                .toList();
        for (NetId recipient : recipients) {
            if (theirs.stream().noneMatch(each -> each.recipient().equals(recipient))) {
                throw Failure.badInput("--resend: " + mailing + " has no " + (isOfStatements() ? "statement" : "report")
                        + " for " + recipient);
            }
        }
        Set<NetId> troubled = theirs.stream()
                .filter(message -> message.state().needsAttention())
                .map(Message::recipient)
                .collect(Collectors.toSet());
        return theirs.stream()
                .filter(message -> message.state().needsAttention() || !troubled.contains(message.recipient()))
                .toList();
    }

    private void requireRepeatable(Message message) {
        boolean isCancelled = message.state() == Message.State.CANCELLED && !isOfStatements();
        if (isCancelled || new LetterRepository(postbox.database()).of(message).isEmpty()) {
            throw Failure.badInput("--resend: the " + (isOfStatements() ? "statement " : "report for ")
                    + message.recipient()
                    + (isCancelled ? " was cancelled" : " is older than mail.keep-days, or was lost with the state")
                    + (isOfStatements()
                            ? "; corehours bill --out DIR writes its fund's page"
                            : "; --reissue mails the period afresh"));
        }
    }
}
