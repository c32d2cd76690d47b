package org.corehours.platform;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcConnectionPool;
import org.h2.mvstore.MVStoreTool;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Brings a state folder to this release's format. */
final class Migrations {
    /** The scripts are in the order in which they apply. The format's number is the number of scripts. */
    static final List<String> SCRIPTS = List.of(
            "db/V1__state.sql", "db/V2__corrections.sql", "db/V3__bills_and_alerts.sql", "db/V4__store_of_runs.sql");

    /** What earlier releases kept of sacct's output, and the progress of their unfinished commands. */
    private static final List<String> OBSOLETE = List.of("exports", "watch", "work");

    private Migrations() {}

    /**
     * Reads the format's number. The number has a file of its own, because merely opening a database changes the
     * database.
     */
    static int format(Path state) {
        Path file = state.resolve("format");
        try {
            int format =
                    Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : 0;
            requireKnown(format, state);
            return format;
        } catch (NumberFormatException | CharacterCodingException e) {
            throw new BrokenState(file, "is damaged");
        } catch (IOException e) {
            throw Failure.failed("cannot read " + file, e);
        }
    }

    /**
     * Refuses state that a newer release wrote. Damage is only logged here, because the code that opens the database
     * reports or repairs it.
     */
    static void refuseNewer(Path state) {
        try {
            format(state);
        } catch (BrokenState damaged) {
            Logger.getLogger(Migrations.class.getName()).info(damaged.getMessage());
        }
    }

    static void requireKnown(int format, Path state) {
        if (format > SCRIPTS.size()) {
            throw Failure.refused(state + " was written by a newer release of corehours (format " + format
                    + ", and this one knows " + SCRIPTS.size() + "); upgrade to use it");
        }
    }

    static int versionIn(JdbcClient sql) {
        sql.sql("SELECT COUNT(*) FROM mailing, message WHERE message.mailing_id = mailing.id")
                .query(Long.class)
                .single();
        return sql.sql("SELECT MAX(CAST(\"version\" AS INTEGER)) FROM \"flyway_schema_history\"")
                .query(Integer.class)
                .single();
    }

    /**
     * H2 cannot roll back a schema change, so a copy is migrated. The copy replaces the database once the migration is
     * complete.
     */
    static void apply(Path state) {
        int format = format(state);
        Path file = state.resolve(Database.FILE);
        MVStoreTool.compactCleanUp(file.toString());
        // The format file is first written after the database exists, so a format without a database means damage.
        if (format > 0 && file.toFile().length() == 0) {
            throw new BrokenState(file, Files.exists(file) ? "is empty" : "is gone");
        }
        if (format == SCRIPTS.size()) {
            return;
        }
        Logger.getLogger(Migrations.class.getName()).info("Migrating the state database");
        Path scratch = state.resolve("migrating");
        Disk.delete(scratch);
        Disk.folder(scratch);
        if (Files.exists(file)) {
            Disk.copy(file, scratch.resolve(Database.FILE));
        }
        JdbcConnectionPool pool = Database.connect(Database.url(scratch));
        try {
            if (Files.exists(file)) {
                // H2 treats a truncated file as a new database, which Flyway would then fill with empty tables.
                requireKnown(versionIn(JdbcClient.create(pool)), state);
            }
            Flyway.configure().dataSource(pool).locations("classpath:db").load().migrate();
        } finally {
            pool.dispose();
        }
        OBSOLETE.forEach(name -> Disk.delete(state.resolve(name)));
        Disk.copy(scratch.resolve(Database.FILE), file);
        Disk.writeDurably(state.resolve("format"), SCRIPTS.size() + "\n");
        Disk.delete(scratch);
    }
}
