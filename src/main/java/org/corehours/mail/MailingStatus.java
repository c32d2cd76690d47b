package org.corehours.mail;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A mailing with the current state of its messages. */
public record MailingStatus(Mailing mailing, List<Message> messages) {

    public static MailingStatus of(Mailing mailing, Outbox outbox) {
        return new MailingStatus(mailing, outbox.messages(mailing));
    }

    /** Returns {@code pending}, {@code held}, {@code cancelled} or {@code done}. */
    public String state() {
        return Stream.of(Message.State.PENDING, Message.State.HELD, Message.State.CANCELLED)
                .filter(state -> !all(state).isEmpty())
                .findFirst()
                .map(Message.State::toString)
                .orElse("done");
    }

    List<Message> all(Message.State state) {
        return messages.stream().filter(message -> message.state() == state).toList();
    }

    /** Returns the reports in this state, without copies, samples or the digest. */
    public List<Message> reports(Message.State state) {
        return all(state).stream()
                .filter(message -> message.kind() == Message.Kind.REPORT)
                .toList();
    }

    /** The reports that were skipped because their readers want none. */
    List<Message> unsubscribed() {
        return reports(Message.State.SKIPPED).stream()
                .filter(message -> message.reason().equals(Message.UNSUBSCRIBED))
                .toList();
    }

    List<Message> needingAttention() {
        return messages.stream()
                .filter(message -> message.state().needsAttention())
                .toList();
    }

    /** Returns the messages that need attention, and those that are still pending after a failed attempt. */
    public List<Message> troubled() {
        return Stream.concat(
                        needingAttention().stream(),
                        all(Message.State.PENDING).stream().filter(message -> message.attempts() > 0))
                .toList();
    }

    /** Whether a message is still to be sent, or a problem is still to be shown to the administrator. */
    public boolean isUnfinished() {
        return !news().isEmpty()
                || messages.stream().anyMatch(message -> message.state().isOpen());
    }

    /** Whether reports were still to be sent when the state was lost. */
    boolean hasLostReports() {
        return messages.stream()
                .anyMatch(message ->
                        !message.kind().isForAdmins() && message.reason().equals(Message.LOST));
    }

    /** Returns the messages that need attention and have not been shown to the administrator yet. */
    List<Message> news() {
        return needingAttention().stream()
                .filter(message -> !message.announced())
                .toList();
    }

    /** Returns the counts of reports as text, such as {@code 28 sent, 1 refused}. */
    public String counts() {
        return Stream.concat(
                        Stream.of(Message.State.SENT),
                        Stream.of(Message.State.values())
                                .filter(state -> state != Message.State.SENT
                                        && !reports(state).isEmpty()))
                .map(state -> reports(state).size() + " " + state)
                .collect(Collectors.joining(", "));
    }
}
