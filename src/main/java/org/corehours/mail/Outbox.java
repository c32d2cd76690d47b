package org.corehours.mail;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.corehours.platform.Database;
import org.corehours.settings.Address;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;

/** The message table. While mail is going out, changes reach it through the {@link Journal}. */
public final class Outbox {
    private final Database database;

    public Outbox(Database database) {
        this.database = database;
    }

    /** Cleans up after a killed process, which can leave a half-rendered mailing and at most one message in flight. */
    void recover() {
        new Journal(database, Receipts.none(database)).replay();
        database.commit(() -> {
            new MailingRepository(database).discardDrafts();
            database.sql()
                    .sql("UPDATE message SET state = 'UNCERTAIN', reason = ? WHERE state = 'SENDING'")
                    .param("the run ended before the server's reply was recorded")
                    .update();
        });
    }

    public List<Message> messages(Mailing mailing) {
        return database.sql()
                .sql("SELECT * FROM message WHERE mailing_id = ? ORDER BY id")
                .param(mailing.id())
                .query((row, number) -> read(row))
                .list();
    }

    List<Message> messages(Mailing mailing, Message.State state) {
        return database.sql()
                .sql("SELECT * FROM message WHERE mailing_id = ? AND state = ? ORDER BY id")
                .params(mailing.id(), state.name())
                .query((row, number) -> read(row))
                .list();
    }

    boolean hasSentAfter(Message message) {
        return database.sql()
                .sql("SELECT EXISTS (SELECT 1 FROM message WHERE mailing_id = ? AND state = 'SENT' AND id > ?)")
                .params(message.mailingId(), message.id())
                .query(Boolean.class)
                .single();
    }

    /** Returns the mailings of a type that still have a message to send, or a problem to show to the administrator. */
    public List<Mailing> unfinished(MailingType type) {
        List<Long> ids = database.sql()
                .sql("""
                SELECT DISTINCT mailing_id FROM message
                WHERE state IN ('PENDING', 'HELD') OR (state IN ('UNCERTAIN', 'REFUSED') AND NOT announced)
                OR (kind IN ('REPORT', 'CC') AND reason = ?)""")
                .param(Message.LOST)
                .query((row, number) -> row.getLong(1))
                .list();
        return new MailingRepository(database)
                .of(type).stream()
                        .filter(mailing -> ids.contains(mailing.id())
                                || !mailing.resendRequest().isEmpty())
                        .toList();
    }

    /**
     * Holds the messages of everyone except these people. If the set is empty, it releases all messages. The digest is
     * held as long as any report is held.
     */
    void releaseOnly(Mailing mailing, Set<NetId> netids) {
        List<Message> open = messages(mailing).stream()
                .filter(message -> message.state().isOpen())
                .toList();
        Predicate<Message> wanted = message -> netids.isEmpty() || netids.contains(message.netid());
        boolean all = open.stream()
                .filter(message -> message.kind() != Message.Kind.DIGEST)
                .allMatch(wanted);
        for (Message message : open) {
            Message.State state = (message.kind() == Message.Kind.DIGEST ? all : wanted.test(message))
                    ? Message.State.PENDING
                    : Message.State.HELD;
            if (state != message.state()) {
                update(message, state, message.reason());
            }
        }
    }

    /** Cancels the mailing's unsent messages, and returns their number. */
    public int cancel(Mailing mailing) {
        return cancel(mailing, "");
    }

    public int cancel(Mailing mailing, String reason) {
        return database.sql()
                .sql(
                        "UPDATE message SET state = 'CANCELLED', reason = ? WHERE mailing_id = ? AND (state IN ('PENDING', 'HELD') OR reason = ?)")
                .params(reason, mailing.id(), Message.LOST)
                .update();
    }

    /** Gives up the mailing's refused reports, and returns their number. */
    public int cancelRefused(Mailing mailing) {
        return database.sql()
                .sql(
                        "UPDATE message SET state = 'CANCELLED' WHERE mailing_id = ? AND kind = 'REPORT' AND state = 'REFUSED'")
                .param(mailing.id())
                .update();
    }

    /** Records that the administrator has been told of all the mailing's problems. */
    void conclude(Mailing mailing, Instant now) {
        database.commit(() -> {
            new MailingRepository(database).markSent(mailing, now);
            database.sql()
                    .sql(
                            "UPDATE message SET announced = TRUE WHERE mailing_id = ? AND state IN ('UNCERTAIN', 'REFUSED')")
                    .param(mailing.id())
                    .update();
            new MailingRepository(database).setResendRequest(mailing, "");
        });
    }

    void pruneLetters(Instant before) {
        new LetterRepository(database).prune(before);
    }

    /** Whom a message is for. */
    record Envelope(
            Message.Kind kind,
            NetId netid,
            Optional<Address> to,
            boolean ranJobs,
            String figures,
            Optional<CopyReader> copyReader) {
        Envelope(Message.Kind kind, NetId netid, Optional<Address> to, boolean ranJobs, String figures) {
            this(kind, netid, to, ranJobs, figures, Optional.empty());
        }
    }

    void add(Mailing mailing, long letterId, Envelope envelope, String messageId, Message.State state, String reason) {
        database.sql()
                .sql("""
                        INSERT INTO message (mailing_id, letter_id, kind, netid, name, address, ran_jobs, figures,
                            reader, listed, message_id, state, reason)
                        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""")
                .params(
                        mailing.id(),
                        letterId,
                        envelope.kind().stored(),
                        envelope.netid().toString(),
                        envelope.to().map(Address::name).orElse(""),
                        envelope.to().map(Address::mailbox).orElse(""),
                        envelope.ranJobs(),
                        envelope.figures(),
                        envelope.copyReader()
                                .map(reader -> reader.netid().toString())
                                .orElse(""),
                        envelope.copyReader().filter(CopyReader::listed).isPresent(),
                        messageId,
                        state.name(),
                        reason)
                .update();
    }

    void requeue(Message message, String address, String messageId) {
        database.sql().sql("""
                UPDATE message SET state = 'PENDING', reason = '', attempts = 0, deferred_since = NULL, announced = FALSE,
                    address = ?, message_id = ? WHERE id = ?""").params(address, messageId, message.id()).update();
    }

    void update(Message message, Message.State state, String reason) {
        database.sql()
                .sql("UPDATE message SET state = ?, reason = ? WHERE id = ?")
                .params(state.name(), reason, message.id())
                .update();
    }

    private static Message read(ResultSet row) throws SQLException {
        return new Message(
                row.getLong("id"),
                row.getLong("mailing_id"),
                row.getLong("letter_id"),
                Message.Kind.ofStored(row.getString("kind")),
                NetId.of(row.getString("netid")),
                row.getString("name"),
                row.getString("address"),
                row.getBoolean("ran_jobs"),
                row.getString("message_id"),
                row.getString("figures"),
                copyReader(row),
                Message.State.valueOf(row.getString("state")),
                row.getString("reason"),
                row.getInt("attempts"),
                Optional.ofNullable(row.getObject("deferred_since", Instant.class)),
                row.getBoolean("announced"));
    }

    private static Optional<CopyReader> copyReader(ResultSet row) throws SQLException {
        String reader = row.getString("reader");
        return reader.isEmpty()
                ? Optional.empty()
                : Optional.of(new CopyReader(
                        new Address(row.getString("address"), row.getString("name")),
                        NetId.of(reader),
                        row.getBoolean("listed")));
    }
}
