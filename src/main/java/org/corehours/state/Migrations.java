package org.corehours.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcConnectionPool;
import org.h2.mvstore.MVStoreTool;

/** Brings a state folder to this release's format. */
final class Migrations {
    /** In order. The format's number is how many there are. */
    static final List<String> SCRIPTS = List.of("db/V1__state.sql");

    private Migrations() {}

    /** The number has a file of its own, because merely opening a database changes it. */
    static int format(Path state) {
        Path file = state.resolve("format");
        try {
            int format =
                    Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : 0;
            requireKnown(format, state);
            return format;
        } catch (IOException | NumberFormatException e) {
            throw Failure.failed("cannot read " + file, e);
        }
    }

    static void requireKnown(int format, Path state) {
        if (format > SCRIPTS.size()) {
            throw Failure.refused(state + " was written by a newer release of corehours (format " + format
                    + ", and this one knows " + SCRIPTS.size() + "); upgrade to use it");
        }
    }

    /** H2 cannot roll back a schema change, so a copy is migrated, and takes the database's place once it is whole. */
    static void apply(Path state) {
        int format = format(state);
        Path file = state.resolve(Database.FILE);
        MVStoreTool.compactCleanUp(file.toString());
        if (format == SCRIPTS.size() && Files.exists(file)) {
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
            Flyway.configure().dataSource(pool).locations("classpath:db").load().migrate();
        } finally {
            pool.dispose();
        }
        Disk.copy(scratch.resolve(Database.FILE), file);
        Disk.writeDurably(state.resolve("format"), out -> out.write((SCRIPTS.size() + "\n").getBytes(UTF_8)));
        Disk.delete(scratch);
    }
}
