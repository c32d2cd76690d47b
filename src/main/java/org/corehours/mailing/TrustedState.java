package org.corehours.mailing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.mail.MailingRepository;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Outbox;
import org.corehours.mail.OutboxRepair;
import org.corehours.mail.Receipts;
import org.corehours.request.BasePath;
import org.corehours.state.BrokenState;
import org.corehours.state.Database;
import org.corehours.state.RunLock;
import org.corehours.usage.Period;

/** Opens the state only if it records all the mail that has been sent. Otherwise that mail would be sent again. */
public final class TrustedState {
    /** Three files can be broken: the format file, the database and the journal. */
    private static final int MOST_BROKEN_FILES = 3;

    private TrustedState() {}

    /**
     * Release 1.0.0 wrote no receipts. If the state is gone, an archived period is the only sign that it may have
     * mailed that period.
     */
    public static void requireNotLostFor(Period period, BasePath base) {
        if (!Database.existsIn(base.state())
                && base.archive().isOfFirstRelease()
                && base.archive().periods().contains(period)) {
            throw refusal(
                    base.state().resolve("corehours.mv.db") + " is gone, and "
                            + base.archive().folder() + " has this period",
                    base);
        }
    }

    /** Opens the state, cleans up after a killed process, and updates the receipts. The caller must hold the lock. */
    public static Database open(BasePath base) {
        try {
            return open(base, database -> {});
        } catch (BrokenState e) {
            throw refusal(e.getMessage(), base);
        }
    }

    /** {@code --force state}: sets aside what cannot be used, and learns from the receipts who has been mailed. */
    public static Database repair(BasePath base, Instant now, Console console) {
        boolean firstRelease = base.archive().isOfFirstRelease()
                && Files.notExists(base.archive().receipts());
        boolean wasThere = Database.existsIn(base.state());
        List<BrokenState> faults = new ArrayList<>();
        while (true) {
            try {
                return open(
                        base,
                        database -> database.commit(() -> {
                            OutboxRepair repair = new OutboxRepair(database, now);
                            boolean isNew =
                                    new MailingRepository(database).all().isEmpty();
                            repair.follow(Receipts.readAll(base.archive().receipts()), !faults.isEmpty());
                            if (firstRelease && isNew && !(wasThere && faults.isEmpty())) {
                                base.archive().periods().forEach(repair::assumeMailed);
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

    private static Database open(BasePath base, Consumer<Database> repair) {
        Database database = Database.open(base.state());
        try {
            new Outbox(database).recover();
            repair.accept(database);
            Receipts receipts = new Receipts(base.archive().receipts(), database);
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
    public static Optional<List<MailingStatus>> inspect(BasePath base) {
        Path state = base.state();
        return RunLock.whileFree(state, () -> {
            Path copy = state;
            try {
                copy = Database.snapshot(state);
                return Database.inspect(copy, database -> statuses(database, base));
            } catch (BrokenState e) {
                throw refusal(e.getMessage().replace(copy.toString(), state.toString()), base);
            }
        });
    }

    private static List<MailingStatus> statuses(Database database, BasePath base) {
        Outbox outbox = new Outbox(database);
        outbox.recover();
        new Receipts(base.archive().receipts(), database)
                .requireKnownTo(database.file().orElseThrow());
        return new MailingRepository(database)
                .all().stream()
                        .map(mailing -> MailingStatus.of(mailing, outbox))
                        .toList();
    }

    private static Failure refusal(String fault, BasePath base) {
        return Failure.refused(fault + ", so people could be mailed twice. Put back the newest copy of " + base.state()
                + ", or run \"corehours report\" once with --email --force state: that rebuilds it from "
                + base.archive().receipts() + ", and mails only those who have not had their report.");
    }
}
