package org.corehours.mail;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Database;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;

/** The mailing table. */
public final class MailingRepository {
    private final Database database;

    public MailingRepository(Database database) {
        this.database = database;
    }

    /** Returns the sealed mailings, oldest first. */
    public List<Mailing> all() {
        return database.sql()
                .sql("SELECT * FROM mailing WHERE sealed ORDER BY id")
                .query((row, number) -> read(row))
                .list();
    }

    public List<Mailing> of(MailingType type) {
        return all().stream().filter(mailing -> mailing.type() == type).toList();
    }

    public Optional<Mailing> latest(MailingType type, Period period) {
        return of(type).stream()
                .filter(mailing -> mailing.period().equals(period))
                .max(Comparator.comparingInt(Mailing::revision));
    }

    /**
     * Starts a mailing. Until it is sealed, no query returns it, and the next command that opens the state discards it.
     */
    public Mailing draft(
            MailingType type,
            Period period,
            int revision,
            boolean monthly,
            LocalDate today,
            Instant now,
            String figures) {
        return database.sql()
                .sql("""
                SELECT * FROM FINAL TABLE (
                    INSERT INTO mailing (report_type, first_day, last_day, revision, monthly, begun_on, created_at, figures)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?))""")
                .params(type.name(), period.first(), period.last(), revision, monthly, today, now, figures)
                .query((row, number) -> read(row))
                .single();
    }

    public void seal(Mailing mailing) {
        database.sql()
                .sql("UPDATE mailing SET sealed = TRUE WHERE id = ?")
                .param(mailing.id())
                .update();
    }

    /** Records the time of sending, if a message has been sent and nothing is left to send. */
    void markSent(Mailing mailing, Instant now) {
        database.sql().sql("""
                UPDATE mailing SET sent_at = :now WHERE id = :id AND sent_at IS NULL
                AND EXISTS (SELECT 1 FROM message WHERE mailing_id = :id AND state = 'SENT')
                AND NOT EXISTS (SELECT 1 FROM message WHERE mailing_id = :id AND state IN ('PENDING', 'HELD'))""").param("now", now).param("id", mailing.id()).update();
    }

    void discardDrafts() {
        database.sql().sql("DELETE FROM mailing WHERE NOT sealed").update();
    }

    void setResendRequest(Mailing mailing, String request) {
        database.sql()
                .sql("UPDATE mailing SET resend_request = ? WHERE id = ?")
                .params(request, mailing.id())
                .update();
    }

    private static Mailing read(ResultSet row) throws SQLException {
        return new Mailing(
                row.getLong("id"),
                MailingType.valueOf(row.getString("report_type")),
                new Period(row.getObject("first_day", LocalDate.class), row.getObject("last_day", LocalDate.class)),
                row.getInt("revision"),
                row.getBoolean("monthly"),
                row.getObject("begun_on", LocalDate.class),
                row.getObject("created_at", Instant.class),
                row.getString("figures"),
                row.getString("resend_request"),
                Optional.ofNullable(row.getObject("sent_at", Instant.class)));
    }
}
