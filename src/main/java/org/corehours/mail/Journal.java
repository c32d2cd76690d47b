package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.BrokenState;
import org.corehours.platform.Database;
import org.corehours.platform.Disk;

/**
 * Records what happens to messages while they are sent. Each change is written to disk, as a line in a file, before the
 * next begins. The message table is updated once for each chunk, because each commit adds about 15 kB to the database.
 */
final class Journal {
    /** A change holds absolute values, so applying it again after a crash does no harm. */
    private record Change(long id, Message.State state, int attempts, Optional<Instant> deferredSince, String reason) {
        static Change parse(String line) {
            String[] fields = line.split(" ", -1);
            return new Change(
                    Long.parseLong(fields[0]),
                    Message.State.valueOf(fields[1]),
                    Integer.parseInt(fields[2]),
                    Optional.of(fields[3]).filter(time -> !time.isEmpty()).map(Instant::parse),
                    URLDecoder.decode(fields[4], UTF_8));
        }

        String line() {
            return String.join(
                    " ",
                    Long.toString(id),
                    state.name(),
                    Integer.toString(attempts),
                    deferredSince.map(Instant::toString).orElse(""),
                    URLEncoder.encode(reason, UTF_8));
        }
    }

    private final Database database;
    private final Optional<Path> file;
    private final Receipts receipts;
    private final List<Change> changes = new ArrayList<>();

    Journal(Database database, Receipts receipts) {
        this.receipts = receipts;
        this.database = database;
        this.file = database.journal();
    }

    void mark(Message message, Message.State state, String reason) {
        add(new Change(message.id(), state, message.attempts(), message.deferredSince(), reason));
    }

    /**
     * This method is called just before the message's final dot. The receipt is written after the journal, and is reset
     * before it, so the receipt never shows a message as sent unless the state does too. If the receipt cannot be
     * written, the dot is not sent, so the journal's line is taken back and the message stays pending.
     */
    void markSending(Message message) {
        Change sending =
                new Change(message.id(), Message.State.SENDING, message.attempts(), message.deferredSince(), "");
        Runnable noteReceipt = () -> receipts.note(message, Receipt.Standing.OUT);
        file.ifPresentOrElse(path -> Disk.appendLine(path, sending.line(), noteReceipt), noteReceipt);
        changes.add(sending);
    }

    /** Leaves the message pending, and does not count the attempt. */
    void putBack(Message message) {
        receipts.note(message, Receipt.Standing.DUE);
        mark(message, Message.State.PENDING, message.reason());
    }

    /** Leaves the message pending, and counts a failed attempt. */
    void defer(Message message, String reason, Optional<Instant> since) {
        receipts.note(message, Receipt.Standing.DUE);
        add(new Change(message.id(), Message.State.PENDING, message.attempts() + 1, since, reason));
    }

    private void add(Change change) {
        file.ifPresent(path -> Disk.appendLine(path, change.line()));
        changes.add(change);
    }

    /** Applies the changes that a killed process left in the file. Nothing else may change a message before this. */
    void replay() {
        file.filter(Files::exists).ifPresentOrElse(this::read, this::clear);
        apply();
        // The file may hold only half a line, which apply() does not clear.
        file.filter(path -> path.toFile().length() > 0).ifPresent(path -> clear());
    }

    private void read(Path path) {
        for (String line : Disk.wholeLines(path).toList()) {
            try {
                changes.add(Change.parse(line));
            } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
                throw new BrokenState(path, "is damaged in line " + (changes.size() + 1));
            }
        }
    }

    /** Updates the message table in its own transaction, so the changes stay even if the chunk fails. */
    void apply() {
        if (!changes.isEmpty()) {
            database.commit(() -> changes.forEach(this::update));
            database.sync();
            clear();
        }
    }

    private void clear() {
        file.ifPresent(path -> Disk.writeDurably(path, out -> {}));
        changes.clear();
    }

    private void update(Change change) {
        database.sql()
                .sql("UPDATE message SET state = ?, attempts = ?, deferred_since = ?, reason = ? WHERE id = ?")
                .param(change.state().name())
                .param(change.attempts())
                .param(change.deferredSince().orElse(null))
                .param(change.reason())
                .param(change.id())
                .update();
    }
}
