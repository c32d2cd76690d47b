package org.corehours.mail;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.launch.Request;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;

/** Mails a period once. It finishes earlier mailings, decides whether a new mailing is due, and has each outcome printed. */
final class MailingPolicy {
    private final MailingTask task;
    private final Postbox postbox;
    private final Request request;
    private final Request.Delivery delivery;
    private final Console console;
    private final Outbox outbox;

    MailingPolicy(MailingTask task, Postbox postbox) {
        this.task = task;
        this.postbox = postbox;
        this.request = postbox.invocation().request();
        this.delivery = request.delivery();
        this.console = postbox.invocation().console();
        this.outbox = postbox.outbox();
    }

    ExitCode run() {
        postbox.pruneLetters();
        Optional<Mailing> existing = latest();
        if (!delivery.resend().isEmpty()) {
            task.resend(new Resend(postbox, existing.orElseThrow(() -> noMailing("--resend"))), postbox.invocation());
        }
        // If --reissue could make a first mailing, the same command after a crash would correct that mailing.
        if (delivery.reissue() && delivery.redirect().isEmpty() && existing.isEmpty()) {
            throw noMailing("--reissue");
        }
        Optional<Revision> due = Revision.dueFor(request, postbox.database());
        if (due.isEmpty()) {
            existing.ifPresent(this::requireRecipients);
        }
        // With --only, other people get no mail, not even for earlier periods.
        List<Mailing> unfinished = outbox.unfinished(request.type()).stream()
                .filter(mailing -> delivery.only().isEmpty() || isOfThisPeriod(mailing))
                .toList();
        try {
            resume(unfinished.stream()
                    .filter(mailing -> due.isEmpty() || !isOfThisPeriod(mailing))
                    .toList());
            due.ifPresentOrElse(this::mail, () -> leaveAsMailed(unfinished));
        } catch (RuntimeException e) {
            try {
                postbox.announce(withLatest(unfinished));
            } catch (RuntimeException diskIsFull) {
                e.addSuppressed(diskIsFull);
            }
            throw e;
        }
        return postbox.conclude(withLatest(unfinished));
    }

    private void mail(Revision revision) {
        new DateCheck(postbox, task.words()).enforce();
        postbox.runJob(revision);
        Mailing latest = latest().orElseThrow();
        if (latest.revision() == revision.number()) {
            postbox.deliver(List.of(latest));
        } else {
            // A correction with the same figures as the last one makes no new mailing. The last one carries on.
            resume(List.of(latest));
        }
    }

    private void leaveAsMailed(List<Mailing> unfinished) {
        postbox.launcher().discardProgress();
        if (unfinished.isEmpty() && delivery.resend().isEmpty()) {
            console.note("This period was mailed earlier, so nothing is sent now.");
        }
    }

    private Optional<Mailing> latest() {
        return new MailingRepository(postbox.database()).latest(request.type(), request.period());
    }

    private boolean isOfThisPeriod(Mailing mailing) {
        return mailing.period().equals(request.period());
    }

    private Failure noMailing(String option) {
        return Failure.badInput(option + ": there is no " + request.type() + " mailing for " + request.period()
                + "; corehours status lists the periods, and " + task.howToChooseAPeriod());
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
            postbox.database()
                    .commit(() -> backlog.stream()
                            .filter(this::isOfThisPeriod)
                            .forEach(mailing -> outbox.releaseOnly(mailing, delivery.only())));
        }
        List<Mailing> pending = backlog.stream()
                .filter(mailing ->
                        !outbox.messages(mailing, Message.State.PENDING).isEmpty())
                .toList();
        pending.forEach(mailing -> console.note("Carrying on with " + mailing + "."));
        postbox.deliver(pending);
    }

    /** These mailings and this period's latest one, oldest first. */
    private List<Mailing> withLatest(List<Mailing> mailings) {
        SortedMap<Long, Mailing> byId = new TreeMap<>();
        Stream.concat(mailings.stream(), latest().stream()).forEach(mailing -> byId.put(mailing.id(), mailing));
        return List.copyOf(byId.values());
    }
}
