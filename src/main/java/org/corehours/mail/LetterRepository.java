package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;

/** The letter table: the rendered bodies, which let a mailing resume without sacct or its input. */
final class LetterRepository {
    private final Database database;

    LetterRepository(Database database) {
        this.database = database;
    }

    long add(Mailing mailing, Letter letter) {
        return database.sql()
                .sql("""
                SELECT id FROM FINAL TABLE (
                    INSERT INTO letter (mailing_id, subject, text_part, html_part, attachment_name, attachment)
                    VALUES (?, ?, ?, ?, ?, ?))""")
                .param(mailing.id())
                .param(letter.subject())
                .param(pack(letter.text()))
                .param(pack(letter.html()))
                .param(letter.attachment().map(Letter.Attachment::name).orElse(null))
                .param(letter.attachment().map(file -> pack(file.content())).orElse(null))
                .query(Long.class)
                .single();
    }

    void replace(long id, Letter letter) {
        database.sql()
                .sql(
                        "UPDATE letter SET subject = ?, text_part = ?, html_part = ?, attachment_name = ?, attachment = ? WHERE id = ?")
                .param(letter.subject())
                .param(pack(letter.text()))
                .param(pack(letter.html()))
                .param(letter.attachment().map(Letter.Attachment::name).orElse(null))
                .param(letter.attachment().map(file -> pack(file.content())).orElse(null))
                .param(id)
                .update();
    }

    void delete(long id) {
        database.sql().sql("DELETE FROM letter WHERE id = ?").param(id).update();
    }

    /** Returns nothing if the message's letter has been pruned. */
    Optional<Letter> of(Message message) {
        return database.sql()
                .sql("SELECT * FROM letter WHERE id = ?")
                .param(message.letterId())
                .query((row, number) -> {
                    String name = row.getString("attachment_name");
                    return new Letter(
                            row.getString("subject"),
                            unpack(row.getBytes("text_part")),
                            unpack(row.getBytes("html_part")),
                            name == null
                                    ? Optional.empty()
                                    : Optional.of(new Letter.Attachment(name, unpack(row.getBytes("attachment")))));
                })
                .optional();
    }

    /** Deletes the letters of finished mailings that were created before the given time. */
    void prune(Instant before) {
        database.sql().sql("""
                DELETE FROM letter WHERE mailing_id IN (
                    SELECT id FROM mailing WHERE created_at < ?
                    EXCEPT SELECT mailing_id FROM message WHERE state IN ('PENDING', 'HELD'))""").param(before).update();
    }

    private static byte[] pack(String text) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static String unpack(byte[] packed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.failed("a message in the outbox is damaged", e);
        }
    }
}
