package org.corehours.mailing;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingRepository;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.mail.Receipts;
import org.corehours.mail.Resend;
import org.corehours.people.Directory;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.state.Database;
import org.corehours.usage.NetId;
import org.corehours.usage.ReportType;

/**
 * Controls what {@code --email} does before and after the job. It finishes earlier mailings, decides whether a new
 * mailing is due, and prints the outcome of each.
 */
public final class MailingPolicy {
    private final ReportRequest request;
    private final ReportRequest.Delivery delivery;
    private final Settings settings;
    private final Host host;
    private final Console console;
    private final Database database;
    private final MailingRepository mailings;
    private final Outbox outbox;
    private final Receipts receipts;
    private final ReportJob job;
    private final MailingAnnouncer announcer;

    public MailingPolicy(
            ReportRequest request, Settings settings, Host host, Console console, Database database, ReportJob job) {
        this.request = request;
        this.delivery = request.delivery();
        this.settings = settings;
        this.host = host;
        this.console = console;
        this.database = database;
        this.mailings = new MailingRepository(database);
        this.outbox = new Outbox(database);
        this.receipts = new Receipts(request.basePath().archive().receipts(), database);
        this.job = job;
        this.announcer = new MailingAnnouncer(console, request);
    }

    /**
     * Calls {@code beforeNewMailing} only if a new mailing is due. That callback applies the safeguards that need no
     * figures.
     */
    public ExitCode run(Runnable beforeNewMailing) {
        pruneLetters();
        Optional<Mailing> existing = mailings.latest(request.type(), request.period());
        if (!delivery.resend().isEmpty()) {
            queueResend(existing.orElseThrow(() -> noMailing("--resend")));
        }
        // If --reissue could make a first mailing, the same command after a crash would correct that mailing.
        if (delivery.reissue() && delivery.redirect().isEmpty() && existing.isEmpty()) {
            throw noMailing("--reissue");
        }
        Optional<Revision> due = existing.isEmpty() ? Optional.of(Revision.FIRST) : revisionAfter(existing.get());
        existing.filter(last -> due.isEmpty()).ifPresent(this::requireRecipients);
        // With --only, other people get no mail, not even for earlier periods.
        List<Mailing> unfinished = outbox.unfinished(request.type()).stream()
                .filter(mailing -> delivery.only().isEmpty() || isOfThisPeriod(mailing))
                .toList();
        try {
            resume(unfinished.stream()
                    .filter(mailing -> due.isEmpty() || !isOfThisPeriod(mailing))
                    .toList());
            if (due.isPresent()) {
                beforeNewMailing.run();
                job.run(due.get());
                Mailing latest =
                        mailings.latest(request.type(), request.period()).orElseThrow();
                if (latest.revision() == due.get().number()) {
                    job.deliver(List.of(latest));
                } else {
                    // A correction with the same figures as the last one makes no new mailing. The last one carries on.
                    resume(List.of(latest));
                }
            } else {
                job.discardProgress();
                if (unfinished.isEmpty() && delivery.resend().isEmpty()) {
                    console.note("This period was mailed earlier, so nothing is sent now.");
                }
            }
        } catch (RuntimeException e) {
            try {
                statuses(unfinished).forEach(announcer::printStatus);
            } catch (RuntimeException diskIsFull) {
                e.addSuppressed(diskIsFull);
            }
            throw e;
        }
        receipts.update();
        pruneLetters();
        return conclude(statuses(unfinished));
    }

    /**
     * Makes and sends today's alerts. Unsent alerts of earlier runs are made again from today's figures, so that nobody
     * gets old news, or two messages from one run.
     */
    public ExitCode runAlerts() {
        List<Mailing> earlier = outbox.unfinished(request.type());
        database.commit(() -> earlier.forEach(mailing -> outbox.cancel(mailing, Message.REPLACED)));
        database.sync();
        earlier.forEach(receipts::update);
        receipts.update();
        job.run(Revision.FIRST);
        List<Mailing> unfinished = outbox.unfinished(request.type());
        if (!unfinished.isEmpty()) {
            job.deliver(unfinished);
        }
        receipts.update();
        pruneLetters();
        return conclude(unfinished.stream()
                .map(mailing -> MailingStatus.of(mailing, outbox))
                .toList());
    }

    private Optional<Revision> revisionAfter(Mailing last) {
        if (delivery.reissue()) {
            return Optional.of(Revision.after(
                    last, delivery.changedOnly() ? Revision.Purpose.CHANGES : Revision.Purpose.CORRECTION, database));
        }
        return Optional.of(last)
                .filter(mailing -> delivery.resend().isEmpty()
                        && MailingStatus.of(mailing, outbox).hasLostReports())
                .map(mailing -> Revision.after(mailing, Revision.Purpose.REMAINDER, database));
    }

    private boolean isOfThisPeriod(Mailing mailing) {
        return mailing.period().equals(request.period());
    }

    private Failure noMailing(String option) {
        return Failure.badInput(option + ": there is no " + request.type() + " mailing for " + request.period()
                + "; corehours status lists the periods, and "
                + (request.type() == ReportType.BILL ? "--month chooses one" : "--start and --end choose one"));
    }

    private void pruneLetters() {
        Duration kept = Duration.ofDays(settings.mail().keepDays());
        outbox.pruneLetters(host.clock().instant().minus(kept));
    }

    private void queueStatementsAgain(Mailing mailing) {
        Warnings warnings = new Warnings(console);
        try (Directory directory = new Directory(settings, host, warnings)) {
            StatementMail statements =
                    new StatementMail(mailing, request.basePath().archive(), settings, directory, warnings);
            Resend.queue(
                    database,
                    receipts,
                    mailing,
                    delivery.resend(),
                    statements.idsFor(delivery.resend(), outbox.messages(mailing)),
                    settings.mail(),
                    statements::addressToday);
        }
    }

    private void queueResend(Mailing mailing) {
        if (mailing.type() == ReportType.BILL) {
            queueStatementsAgain(mailing);
            return;
        }
        Resend.queue(database, receipts, mailing, delivery.resend(), delivery.resend(), settings.mail(), message -> {
            if (!mailing.type().goesToPeople()) {
                return Address.ifUsable(message.address());
            }
            try (Directory directory = new Directory(settings, host, new Warnings(console))) {
                if (message.ranJobs()) {
                    directory.addUsers(List.of(message.netid()));
                }
                directory.lookUp(List.of(message.netid()));
                return directory.newAddressOf(message.netid());
            }
        });
    }

    private void requireRecipients(Mailing mailing) {
        Set<NetId> unknown = new LinkedHashSet<>(delivery.only());
        if (!unknown.isEmpty()) {
            outbox.messages(mailing).forEach(message -> unknown.remove(message.netid()));
        }
        if (!unknown.isEmpty()) {
            throw Failure.badInput("--only: " + mailing + " has no report for " + NetId.join(unknown));
        }
    }

    private void resume(List<Mailing> backlog) {
        // Neither asking for one report again nor mailing another period releases what --only held back.
        if (delivery.resend().isEmpty()) {
            database.commit(() -> backlog.stream()
                    .filter(this::isOfThisPeriod)
                    .forEach(mailing -> outbox.releaseOnly(mailing, delivery.only())));
        }
        List<Mailing> pending = backlog.stream()
                .filter(mailing ->
                        !outbox.messages(mailing, Message.State.PENDING).isEmpty())
                .toList();
        if (!pending.isEmpty()) {
            pending.forEach(mailing -> console.note("Carrying on with " + mailing + "."));
            job.deliver(pending);
        }
    }

    /** Returns the status of this period's mailing, and of the mailings that were unfinished when the command began. */
    private List<MailingStatus> statuses(List<Mailing> atStart) {
        return Stream.concat(atStart.stream(), mailings.latest(request.type(), request.period()).stream())
                .collect(Collectors.toMap(Mailing::id, mailing -> mailing, (first, second) -> second, TreeMap::new))
                .values()
                .stream()
                .map(mailing -> MailingStatus.of(mailing, outbox))
                .toList();
    }

    private ExitCode conclude(List<MailingStatus> statuses) {
        statuses.forEach(announcer::printStatus);
        Optional<Message> stuck = statuses.stream()
                .flatMap(status -> status.all(Message.State.PENDING).stream())
                .findFirst();
        if (stuck.isPresent()) {
            throw Failure.failed("mail is still pending, the first to "
                    + stuck.get().description() + ": " + stuck.get().reason());
        }
        statuses.forEach(
                status -> outbox.conclude(status.mailing(), host.clock().instant()));
        return statuses.stream()
                        .anyMatch(status -> !status.news().isEmpty()
                                || !announcer.unsubscribedRecipients(status).isEmpty())
                ? ExitCode.NEEDS_ATTENTION
                : ExitCode.DONE;
    }
}
