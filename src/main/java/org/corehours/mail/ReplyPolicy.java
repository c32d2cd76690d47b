package org.corehours.mail;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.corehours.platform.Failure;

/** Decides what each reply means for its message, and when several failures in a row show a problem of the sender. */
final class ReplyPolicy {
    private static final Duration LONGEST_DEFERRAL = Duration.ofDays(3);
    private static final int MOST_IN_A_ROW = 5;
    private static final int MOST_UNCERTAIN_IN_A_ROW = 3;

    private record Suspect(Message message, String reply) {}

    private final Journal journal;
    private final Smtp server;
    private final Clock clock;
    private final Predicate<Message> wasAcceptedSince;

    /**
     * Permanent refusals that are not about the address. Exchange replies like this when the sender's quota is full.
     */
    private final List<Suspect> suspects = new ArrayList<>();

    private int lostInARow;
    private int uncertainInARow;

    /** The predicate tells whether a message that came after this one in its mailing has been sent. */
    ReplyPolicy(Journal journal, Smtp server, Clock clock, Predicate<Message> wasAcceptedSince) {
        this.wasAcceptedSince = wasAcceptedSince;
        this.journal = journal;
        this.server = server;
        this.clock = clock;
    }

    void record(Message message, Reply reply) {
        lostInARow = reply.isLost() ? lostInARow + 1 : 0;
        if (reply.isAccepted()) {
            journal.mark(message, Message.State.SENT, "");
            uncertainInARow = 0;
            refuseSuspects();
        } else if (reply.isLost() && reply.phase() == Reply.Phase.AFTER_DOT) {
            journal.mark(message, Message.State.UNCERTAIN, reply.text() + " between the final dot and the reply");
            uncertainInARow++;
        } else if (reply.isAboutSender()) {
            senderRefused(message, reply);
        } else if (reply.isLost() || reply.phase() == Reply.Phase.SENDER) {
            journal.defer(message, reply.text(), message.deferredSince());
        } else {
            messageRefused(message, reply);
        }
        if (lostInARow >= MOST_IN_A_ROW || uncertainInARow >= MOST_UNCERTAIN_IN_A_ROW) {
            throw Failure.failed(server + " fails message after message: " + reply.text());
        }
    }

    private void senderRefused(Message message, Reply reply) {
        Instant since = message.deferredSince().orElse(clock.instant());
        if (reply.holdsForEveryRecipient()) {
            journal.putBack(message);
        } else if (hasWaitedTooLong(since) && wasAcceptedSince.test(message)) {
            // The server refuses the sender only for this recipient, who must not block every later mailing.
            giveUp(message, reply);
            return;
        } else {
            journal.defer(message, reply.text(), Optional.of(since));
        }
        throw Failure.failed(
                server + " refused the sender; check mail.from, the login and its sending limit: " + reply.text());
    }

    private void messageRefused(Message message, Reply reply) {
        Instant since = message.deferredSince().orElse(clock.instant());
        if (reply.isAboutAddress()) {
            journal.mark(message, Message.State.REFUSED, reply.text());
            refuseSuspects();
        } else if (hasWaitedTooLong(since)) {
            // This also applies to 5xx replies, so that five bad messages in a row cannot block every later mailing.
            giveUp(message, reply);
        } else {
            journal.defer(message, reply.text(), Optional.of(since));
            if (reply.isPermanent()) {
                suspect(message, reply);
            }
        }
    }

    private boolean hasWaitedTooLong(Instant since) {
        return !clock.instant().isBefore(since.plus(LONGEST_DEFERRAL));
    }

    private void giveUp(Message message, Reply reply) {
        journal.mark(message, Message.State.REFUSED, "put off for three days: " + reply.text());
    }

    private void suspect(Message message, Reply reply) {
        suspects.add(new Suspect(message, reply.text()));
        if (suspects.size() == MOST_IN_A_ROW) {
            throw Failure.failed(server + " refused " + MOST_IN_A_ROW
                    + " messages in a row, which points at the sender's quota or rights: " + reply.text());
        }
    }

    /** Marks the suspected messages as refused. Fewer than five failed in a row, so the sender is not the cause. */
    void refuseSuspects() {
        suspects.forEach(suspect -> journal.mark(suspect.message(), Message.State.REFUSED, suspect.reply()));
        suspects.clear();
    }
}
