package org.corehours.mail;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.platform.BrokenState;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;
import org.corehours.platform.RunLock;
import org.corehours.usage.Period;

/** Opens the state only if it records all the mail that has been sent. Otherwise that mail would be sent again. */
public record TrustedState(BasePath base, Archive archive) {
    /** Three files can be broken: the format file, the database and the journal. */
    private static final int MOST_BROKEN_FILES = 3;

    /**
     * Release 1.0.0 wrote no receipts. If the state is gone, an archived period is the only sign that it may have
     * mailed that period.
     */
    void requireNotLostFor(Period period) {
        if (!Database.existsIn(base.state())
                && archive.earlier().lacksReceipts()
                && archive.periods().contains(period)) {
            throw refusal(
                    base.state().resolve("corehours.mv.db") + " is gone, and " + base.archive() + " has this period");
        }
    }

    /** Opens the state, cleans up after a killed process, and updates the receipts. The caller must hold the lock. */
    public Database open() {
        try {
            return open(database -> {});
        } catch (BrokenState e) {
            throw refusal(e.getMessage());
        }
    }

    /** {@code --force state}: sets aside what cannot be used, and learns from the receipts who has been mailed. */
    Database repair(Instant now, Console console) {
        boolean firstRelease = archive.earlier().lacksReceipts() && Files.notExists(base.receipts());
        boolean wasThere = Database.existsIn(base.state());
        List<BrokenState> faults = new ArrayList<>();
        while (true) {
            try {
                return open(database -> database.commit(() -> {
                    OutboxRepair repair = new OutboxRepair(database, now);
                    boolean isNew = new MailingRepository(database).all().isEmpty();
                    repair.follow(Receipts.readAll(base.receipts()), !faults.isEmpty());
                    if (firstRelease && isNew && !(wasThere && faults.isEmpty())) {
                        archive.periods().forEach(repair::assumeMailed);
                    }
                }));
            } catch (BrokenState e) {
                if (faults.size() == MOST_BROKEN_FILES) {
                    throw Failure.failed("cannot repair " + base.state(), e);
                }
                faults.add(e);
                Database.setAside(e.file());
                console.warn(
                        e.getMessage() + "; what is left of it is set aside, and the receipts say who has been mailed");
            }
        }
    }

    private Database open(Consumer<Database> repair) {
        Database database = Database.open(base.state());
        try {
            new Outbox(database).recover();
            repair.accept(database);
            Receipts receipts = new Receipts(base.receipts(), database);
            receipts.requireKnownTo(database.file().orElseThrow());
            receipts.update();
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /**
     * Reads the mailings from a copy of the state, so it changes nothing. It returns nothing while another command
     * holds the lock.
     */
    public Optional<List<MailingStatus>> inspect() {
        Path state = base.state();
        return RunLock.whileFree(state, () -> {
            Path copy = state;
            try {
                copy = Database.snapshot(state);
                return Database.inspect(copy, this::statuses);
            } catch (BrokenState e) {
                throw refusal(e.getMessage().replace(copy.toString(), state.toString()));
            }
        });
    }

    private List<MailingStatus> statuses(Database database) {
        Outbox outbox = new Outbox(database);
        outbox.recover();
        new Receipts(base.receipts(), database).requireKnownTo(database.file().orElseThrow());
        return new MailingRepository(database)
                .all().stream()
                        .map(mailing -> MailingStatus.of(mailing, outbox))
                        .toList();
    }

    private Failure refusal(String fault) {
        return Failure.refused(fault + ", so people could be mailed twice. Put back the newest copy of " + base.state()
                + ", or run \"corehours report\" once with --email --force state: that rebuilds it from "
                + base.receipts() + ", and mails only those who have not had their report.");
    }
}
