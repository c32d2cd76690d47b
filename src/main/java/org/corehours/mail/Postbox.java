package org.corehours.mail;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.Invocation;
import org.corehours.launch.JobLauncher;
import org.corehours.ledger.Archive;
import org.corehours.platform.Database;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;

/** What a command can do with its outbox while it holds the database: fill it by a job, send it, and tell the outcome. */
public record Postbox(
        MailingTask task, Invocation invocation, Archive archive, Database database, JobLauncher launcher) {

    public Outbox outbox() {
        return new Outbox(database);
    }

    public Receipts receipts() {
        return new Receipts(invocation.request().basePath().receipts(), database);
    }

    /** Reads the runs and fills the outbox. It carries on from an interrupted job where it can. */
    public void runJob(Revision revision) {
        launcher.runTask(revision.number());
    }

    /** Sends what is pending in mailings whose outbox is sealed. */
    public void deliver(List<Mailing> mailings) {
        if (!mailings.isEmpty()) {
            launcher.run(DeliveryJobConfiguration.class, DeliveryJobConfiguration.parametersFor(mailings));
        }
    }

    void pruneLetters() {
        Duration kept =
                Duration.ofDays(invocation.settings().get(MailSettings.class).keepDays());
        outbox().pruneLetters(invocation.host().clock().instant().minus(kept));
    }

    List<MailingStatus> announce(List<Mailing> mailings) {
        List<MailingStatus> statuses = mailings.stream()
                .map(mailing -> MailingStatus.of(mailing, outbox()))
                .toList();
        statuses.forEach(announcer()::printStatus);
        return statuses;
    }

    /** Brings the receipts up to date, and prints the outcome of each mailing. It fails if mail is still pending. */
    public ExitCode conclude(List<Mailing> mailings) {
        receipts().update();
        pruneLetters();
        List<MailingStatus> statuses = announce(mailings);
        Optional<Message> stuck = statuses.stream()
                .flatMap(status -> status.all(Message.State.PENDING).stream())
                .findFirst();
        if (stuck.isPresent()) {
            throw Failure.failed("mail is still pending, the first to "
                    + stuck.get().description() + ": " + stuck.get().reason());
        }
        mailings.forEach(
                mailing -> outbox().conclude(mailing, invocation.host().clock().instant()));
        return statuses.stream().anyMatch(announcer()::needsAttention) ? ExitCode.NEEDS_ATTENTION : ExitCode.DONE;
    }

    private MailingAnnouncer announcer() {
        return new MailingAnnouncer(invocation.console(), invocation.request(), task);
    }
}
