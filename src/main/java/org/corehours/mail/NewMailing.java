package org.corehours.mail;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.Request;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Host;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** Opens, fills and seals the outbox of a job's mailing. Until it has been opened, adding and sealing do nothing. */
public final class NewMailing {
    private final Request request;
    private final Revision revision;
    private final MailSettings settings;
    private final Database database;
    private final Clock clock;
    private final Console console;

    /** Whether this mailing only finishes the last correction, for the readers who have not received it. */
    private boolean finishesLast;

    private Optional<OutboxDraft> opened = Optional.empty();

    NewMailing(Request request, Revision revision, Settings settings, Database database, Host host, Console console) {
        this.request = request;
        this.revision = revision;
        this.settings = settings.get(MailSettings.class);
        this.database = database;
        this.clock = host.clock();
        this.console = console;
    }

    /** Opens nothing if these are the figures of the last correction. That correction then carries on. */
    public void open(Fingerprint figures) {
        Optional<MailingStatus> same = revision.last()
                .filter(last -> last.revision() > 1 && figures.isThatOf(last))
                .map(last -> MailingStatus.of(last, new Outbox(database)));
        finishesLast = same.filter(this::needsNewLetters).isPresent();
        if (!finishesLast && same.filter(this::carriesOn).isPresent()) {
            return;
        }
        Mailing mailing = new MailingRepository(database)
                .draft(
                        request.type(),
                        request.period(),
                        revision.number(),
                        request.monthly(),
                        request.today(),
                        clock.instant(),
                        figures.toString());
        opened = Optional.of(new OutboxDraft(database, mailing, settings));
    }

    public boolean isOpen() {
        return opened.isPresent();
    }

    /** Adds a letter with its copies. {@code id} tells it from the mailing's other letters. */
    public void add(
            NetId id, Optional<Address> to, List<CopyReader> copies, boolean ranJobs, String figures, Letter letter) {
        opened.ifPresent(
                draft -> draft.addReport(id, to, copies, ranJobs, figures, letter, slot -> leavesOut(slot, figures)));
    }

    /** Adds a letter for a reader who need not be in the directory, and who has no copies. */
    public void add(NetId id, Optional<Address> to, String figures, Letter letter) {
        add(id, to, List.of(), false, figures, letter);
    }

    /** A director has no NetID, and is known by their address. */
    public void add(Address director, Letter letter) {
        opened.ifPresent(draft -> add(
                NetId.of(director.mailbox()),
                Optional.of(director),
                draft.mailing().figures(),
                letter));
    }

    private Optional<String> leavesOut(NetId slot, String figures) {
        return finishesLast && revision.hasHadLastFigures(slot)
                ? Optional.of("has had this correction")
                : revision.leavesOut(slot, figures);
    }

    /** Whether the unsent letters of the last mailing were lost, or were rendered without this command's options. */
    private boolean needsNewLetters(MailingStatus last) {
        boolean hasOptions =
                request.delivery().changedOnly() || request.delivery().note().isPresent();
        boolean widens = !request.delivery().changedOnly()
                && last.all(Message.State.SKIPPED).stream()
                        .anyMatch(message -> message.reason().equals(Message.UNCHANGED));
        return last.hasLostReports()
                || widens
                || (hasOptions
                        && !(last.reports(Message.State.PENDING).isEmpty()
                                && last.reports(Message.State.HELD).isEmpty()));
    }

    /** Repeating the same {@code --reissue} must not send a second correction, even after a crash at its very end. */
    private boolean carriesOn(MailingStatus status) {
        Mailing last = status.mailing();
        if (!status.all(Message.State.CANCELLED).isEmpty()) {
            return false;
        }
        if (status.isUnfinished()
                || (last.sent().isEmpty() && !status.all(Message.State.SENT).isEmpty())) {
            console.note("The figures are the same, so " + last + " carries on.");
            return true;
        }
        boolean recent =
                last.sent().orElse(last.created()).isAfter(clock.instant().minus(Duration.ofDays(1)));
        if (recent) {
            console.warn(
                    "these very figures were reissued within the last day, so they are not sent again; --resend repeats a report");
        }
        return recent;
    }

    /** Seals the outbox in the step's transaction. From then on the mailing exists, and needs neither sacct nor its input. */
    public void seal(Optional<Letter> digest) {
        opened.ifPresent(draft -> seal(draft, digest));
    }

    private void seal(OutboxDraft draft, Optional<Letter> digest) {
        // The digest names the people of other groups, and a rehearsal for a few readers may go to one of those
        // readers.
        if (request.delivery().redirect().isEmpty() || request.delivery().only().isEmpty()) {
            digest.ifPresent(draft::addDigest);
        }
        Outbox outbox = new Outbox(database);
        outbox.releaseOnly(draft.mailing(), request.delivery().only());
        // A reader who has not yet received the faulty report gets only the corrected one.
        revision.last().ifPresent(outbox::cancel);
        new MailingRepository(database).seal(draft.mailing());
    }
}
