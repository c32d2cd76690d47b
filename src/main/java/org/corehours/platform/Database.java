package org.corehours.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The database that holds the job repository and the outbox. Only one thread ever writes to it. With two threads, H2
 * can keep half a transaction after the process is killed.
 *
 * <p>Each commit makes the file larger until it is closed, so callers keep their commits few.
 */
public final class Database implements AutoCloseable {
    static final String FILE = "corehours.mv.db";
    private static final String JOURNAL = "journal";

    /** H2's own shutdown hook is off, because it could close the database while a message is being sent. */
    private static final String OPTIONS =
            ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;TRACE_LEVEL_SYSTEM_OUT=0;CACHE_SIZE=8192";

    private static final Logger LOG = Logger.getLogger(Database.class.getName());

    private final JdbcConnectionPool pool;
    private final JdbcClient sql;
    private final PlatformTransactionManager transactions;
    private final TransactionTemplate separate;
    private final Optional<Path> file;
    private boolean isClosed;

    private Database(String url, Optional<Path> file) {
        this.pool = connect(url);
        this.sql = JdbcClient.create(pool);
        this.transactions = new DataSourceTransactionManager(pool);
        this.separate = new TransactionTemplate(transactions);
        this.separate.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        this.file = file;
    }

    /** Opens the database. The caller must hold the {@link RunLock}. */
    public static Database open(Path state) {
        try {
            Migrations.apply(state);
            return openMigrated(state);
        } catch (RuntimeException e) {
            throw BrokenState.ifDamage(state.resolve(FILE), e);
        }
    }

    private static Database openMigrated(Path state) {
        LOG.info("Opening the state database");
        Database database = new Database(url(state), Optional.of(state.resolve(FILE)));
        try {
            int version = Migrations.versionIn(database.sql);
            Migrations.requireKnown(version, state);
            if (version < Migrations.SCRIPTS.size()) {
                throw new BrokenState(state.resolve(FILE), "is older than the rest of its folder");
            }
            BatchTables.matchLibrary(database.sql);
            return database;
        } catch (RuntimeException e) {
            database.pool.dispose();
            throw e;
        }
    }

    /**
     * Renames a file that cannot be used, so that the state folder can be opened again. If the file is the database,
     * its journal is renamed too.
     */
    public static void setAside(Path file) {
        List<Path> files = file.endsWith(FILE)
                ? List.of(file.resolveSibling(JOURNAL), file, file.resolveSibling("format"))
                : List.of(file);
        files.stream()
                .filter(Files::exists)
                .forEach(each -> Disk.move(
                        each,
                        IntStream.iterate(1, number -> number + 1)
                                .mapToObj(number -> Path.of(each + ".broken-" + number))
                                .filter(Files::notExists)
                                .findFirst()
                                .orElseThrow()));
    }

    /** Drops what Spring Batch has noted about earlier jobs, which includes the text of their errors. */
    public void dropJobs() {
        sql.sql("COMMENT ON SCHEMA public IS NULL").update();
        BatchTables.matchLibrary(sql);
    }

    /** Closes the database, and fails unless a new file has replaced the old one, which still holds every deleted row. */
    public void closeWithoutOldRows() {
        Path path = file.orElseThrow();
        try {
            Object before =
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            close();
            if (before != null
                    && before.equals(Files.readAttributes(path, BasicFileAttributes.class)
                            .fileKey())) {
                throw Failure.failed("cannot rewrite " + path + "; the disk needs room for a second copy of it");
            }
        } catch (IOException e) {
            throw Failure.failed("cannot read " + path, e);
        }
    }

    public Optional<Path> file() {
        return file;
    }

    /** Creates a database in memory, for a dry run or a rehearsal. */
    public static Database inMemory() {
        Database database = new Database("jdbc:h2:mem:" + UUID.randomUUID() + OPTIONS, Optional.empty());
        Migrations.SCRIPTS.forEach(script ->
                database.sql.sql("RUNSCRIPT FROM 'classpath:" + script + "'").update());
        return database;
    }

    /** Whether the folder has a database, or a format file which shows that it had one. */
    public static boolean existsIn(Path state) {
        return Files.exists(state.resolve(FILE)) || Files.exists(state.resolve("format"));
    }

    /** Copies the database to a temporary folder, so that it can be read without blocking another command. */
    public static Path snapshot(Path state) {
        Migrations.format(state);
        Path copy = Disk.temporaryFolder();
        try {
            Stream.of(FILE, JOURNAL, "format")
                    .filter(name -> Files.exists(state.resolve(name)))
                    .forEach(name -> Disk.copy(state.resolve(name), copy.resolve(name)));
            return copy;
        } catch (Failure e) {
            Disk.delete(copy);
            throw e;
        }
    }

    /** Reads a {@link #snapshot}, and deletes it. */
    public static <T> T inspect(Path snapshot, Function<Database, T> reader) {
        try {
            Database database = open(snapshot);
            try {
                return reader.apply(database);
            } finally {
                database.pool.dispose();
            }
        } finally {
            Disk.delete(snapshot);
        }
    }

    static String url(Path state) {
        String path = state.toAbsolutePath().resolve("corehours").toString();
        if (path.contains(";") || path.contains("\\")) {
            throw Failure.badInput("H2 cannot keep a database under a path that holds ; or \\, as " + path + " does");
        }
        // If H2 is killed, it can lose commits when it delays writes, or when it reuses or compacts space in its file.
        return "jdbc:h2:file:" + path + OPTIONS + ";WRITE_DELAY=0;REUSE_SPACE=FALSE;MAX_COMPACT_TIME=0";
    }

    static JdbcConnectionPool connect(String url) {
        return JdbcConnectionPool.create(url, "sa", "");
    }

    public DataSource dataSource() {
        return pool;
    }

    public PlatformTransactionManager transactions() {
        return transactions;
    }

    /** Statements join the chunk's transaction, if there is one. */
    public JdbcClient sql() {
        return sql;
    }

    /** Commits the work now, even if the surrounding chunk is later rolled back. */
    public void commit(Runnable work) {
        separate.executeWithoutResult(status -> work.run());
    }

    /** Waits until the disk has all that is committed, so that it also survives a power cut. */
    public void sync() {
        commit(() -> sql.sql("CHECKPOINT SYNC").update());
    }

    /**
     * Returns the file in which the outbox notes changes that the database does not have yet. A database in memory has
     * no journal, because it does not need to survive a crash.
     */
    public Optional<Path> journal() {
        return file.map(path -> path.resolveSibling(JOURNAL));
    }

    /** Each commit grows the file, so it is rewritten on closing: H2 fills a new file, and then renames it. */
    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        LOG.info("Closing the state database");
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(file.isPresent() ? "SHUTDOWN COMPACT" : "SHUTDOWN");
        } catch (SQLException e) {
            // Everything is committed, so nothing is lost. The next command compacts the file.
            LOG.info(() -> "not compacted: " + e);
        } finally {
            pool.dispose();
            file.ifPresent(Disk::closeToOthers);
            file.ifPresent(Disk::syncFolderOf);
        }
    }
}
