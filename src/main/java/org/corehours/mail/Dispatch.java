package org.corehours.mail;

import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.StopSignal;
import org.corehours.settings.Address;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;

/** Sends what is pending in some mailings of one type. One recipient never blocks the others. */
final class Dispatch {
    private static final List<Duration> BACK_OFF =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(2), Duration.ofSeconds(4));

    private final Database database;
    private final Outbox outbox;
    private final Journal journal;
    private final LetterRepository letters;
    private final Smtp server;
    private final ReplyPolicy replies;
    private final Mime mime;
    private final MailSettings settings;
    private final MailingType type;
    private final Optional<Address> redirect;
    private final StopSignal stop;
    private long nextTurn = System.nanoTime();
    private boolean hasConnected;

    /** In a rehearsal, everything goes to {@code redirect}. */
    Dispatch(
            Database database,
            Receipts receipts,
            Smtp server,
            MailSettings settings,
            MailingType type,
            Optional<Address> redirect,
            Host host) {
        this.database = database;
        this.outbox = new Outbox(database);
        this.journal = new Journal(database, receipts);
        this.letters = new LetterRepository(database);
        this.server = server;
        this.replies = new ReplyPolicy(journal, server, host.clock(), outbox::hasSentAfter);
        this.mime = new Mime(settings, type, host.clock());
        this.settings = settings;
        this.type = type;
        this.redirect = redirect;
        this.stop = host.stop();
    }

    /**
     * Returns the pending reports and copies. Messages that have failed before come last, so that they cannot delay the
     * others.
     */
    List<Message> due(List<Mailing> mailings) {
        return pending(mailings)
                .filter(message -> message.kind() != Message.Kind.DIGEST)
                .sorted(Comparator.comparingInt(Message::attempts))
                .toList();
    }

    /** Tries once to send each message of a chunk. */
    void send(List<Message> messages, Runnable afterEach) {
        // The mailing must be on disk before the journal records anything about its messages.
        database.sync();
        recording(() -> messages.forEach(message -> {
            send(message, UnaryOperator.identity());
            afterEach.run();
        }));
    }

    /**
     * This method is called after the first pass. It retries the deferred messages, and then sends the digest of each
     * finished mailing.
     */
    void finish(List<Mailing> mailings, BiFunction<Letter, MailingStatus, Letter> withOutcome) {
        database.sync();
        retry(() -> due(mailings), UnaryOperator.identity());
        for (Mailing mailing : mailings) {
            if (due(List.of(mailing)).isEmpty()) {
                UnaryOperator<Letter> complete = digest -> withOutcome.apply(digest, MailingStatus.of(mailing, outbox));
                Supplier<List<Message>> digests =
                        () -> pending(List.of(mailing)).toList();
                recording(() -> digests.get().forEach(digest -> send(digest, complete)));
                retry(digests, complete);
            }
        }
    }

    private void retry(Supplier<List<Message>> left, UnaryOperator<Letter> complete) {
        recording(replies::refuseSuspects);
        int failedRounds = 0;
        while (!left.get().isEmpty() && failedRounds < BACK_OFF.size()) {
            List<Message> round = left.get();
            stop.pause(BACK_OFF.get(failedRounds));
            recording(() -> {
                round.forEach(message -> send(message, complete));
                replies.refuseSuspects();
            });
            failedRounds += left.get().size() < round.size() ? 0 : 1;
        }
    }

    private void recording(Runnable work) {
        try {
            work.run();
        } finally {
            journal.apply();
        }
    }

    private void send(Message message, UnaryOperator<Letter> complete) {
        stop.check();
        boolean forAdmin = message.kind().isForAdmins();
        // For a copy, it matters whether its reader has unsubscribed, and not whether the sponsor has.
        NetId reader = message.kind() == Message.Kind.COPY ? message.recipient() : message.netid();
        Optional<CopyReader> copy = message.copyReader();
        if (settings.hasUnsubscribed(
                type, copy.map(CopyReader::netid).orElse(reader), forAdmin ? "" : message.address())) {
            journal.mark(message, Message.State.SKIPPED, Message.UNSUBSCRIBED);
        } else if (copy.filter(each -> each.listed() && !settings.listsCopy(message.netid(), each.netid()))
                .isPresent()) {
            journal.mark(message, Message.State.SKIPPED, "no longer in mail.copies");
        } else if (forAdmin
                && settings.admins().stream().noneMatch(admin -> admin.mailbox().equalsIgnoreCase(message.address()))) {
            journal.mark(message, Message.State.SKIPPED, "no longer in mail.admins");
        } else if (message.address().isEmpty()) {
            journal.mark(message, Message.State.REFUSED, "no usable address");
        } else {
            Letter letter = complete.apply(letters.of(message).orElseThrow());
            letter = message.kind() == Message.Kind.SAMPLE ? letter.labelled("Sample: " + message.netid()) : letter;
            letter = message.kind() == Message.Kind.COPY ? letter.labelled("Copy: " + message.netid()) : letter;
            letter = redirect.isPresent() ? letter.labelled("Rehearsal: " + message.address()) : letter;
            transmit(
                    message,
                    mime.compose(
                            letter,
                            redirect.or(() -> Optional.of(new Address(message.address(), message.name()))),
                            reader,
                            message.messageId()));
        }
    }

    private void transmit(Message message, MimeMessage composed) {
        awaitTurn();
        boolean done = false;
        while (!done) {
            boolean reused = server.isConnected();
            connect();
            done = stop.uninterrupted(() -> {
                stop.check();
                Reply reply = server.send(composed, () -> journal.markSending(message));
                // The server closed an idle or much-used connection. The message is not the cause, so it is tried
                // again.
                if (reused && reply.endsConnection() && reply.phase() == Reply.Phase.SENDER) {
                    return false;
                }
                replies.record(message, reply);
                return true;
            });
        }
    }

    /** If the server has answered before, a failed connection is retried after short pauses. */
    private void connect() {
        for (Duration wait : hasConnected ? BACK_OFF : List.<Duration>of()) {
            try {
                server.connect();
                return;
            } catch (Failure e) {
                stop.pause(wait);
            }
        }
        server.connect();
        hasConnected = true;
    }

    /**
     * Copies and digests wait too, because they count towards a provider's limits. Microsoft 365 lets a mailbox send 30 messages a minute,
     * and to 10,000 recipients a day. Google allows 10,000 messages a day through its relay, and 2,000 through smtp.gmail.com.
     */
    private void awaitTurn() {
        if (settings.perMinute() > 0) {
            stop.pause(Duration.ofNanos(Math.max(0, nextTurn - System.nanoTime())));
            nextTurn = System.nanoTime() + Duration.ofMinutes(1).toNanos() / settings.perMinute();
        }
    }

    Stream<Message> pending(List<Mailing> mailings) {
        return mailings.stream().flatMap(mailing -> outbox.messages(mailing, Message.State.PENDING).stream());
    }
}
