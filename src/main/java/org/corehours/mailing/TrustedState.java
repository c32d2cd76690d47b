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

/** Opens the state only where it knows of all the mail that has gone out, since otherwise that mail would go again. */
public final class TrustedState {
    /** The format file, the database and the journal. */
    private static final int MOST_BROKEN_FILES = 3;

    private TrustedState() {}

    /** The first release left no receipts. That it archived the period is then the only sign that it may have mailed it. */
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

    /** For whoever holds the lock. What a killed run left is settled, and the receipts are up to date. */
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

    /** From a copy, so that it changes nothing. Empty while a run is going. */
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
