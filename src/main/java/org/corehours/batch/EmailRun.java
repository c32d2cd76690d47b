package org.corehours.batch;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Mailings;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.mail.Resend;
import org.corehours.mail.Smtp;
import org.corehours.people.Directory;
import org.corehours.usage.Period;
import org.springframework.dao.DataAccessException;

/**
 * What {@code --email} does around the job: finishing earlier mailings, deciding whether a new one is due, and
 * accounting for them all.
 */
final class EmailRun {
    private static final int MOST_NAMED = 50;

    private final Context context;
    private final ReportRequest request;
    private final Console console;
    private final Mailings mailings;
    private final Outbox outbox;
    private final MonthlyJob job;

    EmailRun(Context context, Smtp server) {
        this.context = context;
        this.request = context.request();
        this.console = context.console();
        this.mailings = new Mailings(context.database());
        this.outbox = new Outbox(context.database());
        this.job = new MonthlyJob(context, Optional.of(server));
    }

    /** @param beforeNewMailing the safeguards that need no figures */
    ExitCode run(Runnable beforeNewMailing) {
        outbox.recover();
        pruneLetters();
        Optional<Mailing> existing = mailings.latest(request.type(), request.period());
        if (!request.resend().isEmpty()) {
            queueResend(existing.orElseThrow(() -> noMailing("--resend")));
        }
        // As a first mailing, it would be taken for the one to correct when the same command follows a crash.
        if (request.reissue() && request.mode().isDurable() && existing.isEmpty()) {
            throw noMailing("--reissue");
        }
        List<Mailing> unfinished = outbox.unfinished(request.type());
        // An unfinished correction is resumed, so that the same command after a crash makes no further one.
        boolean correcting = request.reissue()
                && existing.filter(last -> last.revision() == 1 || !isInterrupted(last))
                        .isPresent();
        existing.filter(last -> !correcting).ifPresent(this::requireRecipients);
        try {
            resume(unfinished.stream()
                    .filter(mailing -> !correcting || !mailing.period().equals(request.period()))
                    .toList());
            if (existing.isEmpty() || correcting) {
                beforeNewMailing.run();
                job.run(existing);
            } else {
                new Workspace(request, context.database()).discard();
            }
        } catch (Failure e) {
            statuses(unfinished).forEach(this::account);
            throw e;
        }
        pruneLetters();
        return conclude(statuses(unfinished));
    }

    private Failure noMailing(String option) {
        return Failure.badInput(option + ": there is no " + request.type() + " mailing for " + request.period()
                + "; corehours status lists the periods, and --start and --end choose one");
    }

    private void pruneLetters() {
        Duration kept = Duration.ofDays(context.settings().mail().keepDays());
        outbox.pruneLetters(context.host().clock().instant().minus(kept));
    }

    private boolean isInterrupted(Mailing mailing) {
        return outbox.messages(mailing).stream()
                .anyMatch(message ->
                        message.state().isOpen() || (message.state().needsAttention() && !message.announced()));
    }

    private void queueResend(Mailing mailing) {
        Resend.queue(
                context.database(),
                mailing,
                request.resend(),
                context.settings().mail(),
                message -> {
                    try (Directory directory =
                            new Directory(context.settings(), context.host().environment(), console)) {
                        if (message.ranJobs()) {
                            directory.addUsers(List.of(message.netid()));
                        }
                        directory.lookUp(List.of(message.netid()));
                        return directory.addressOf(message.netid());
                    }
                });
    }

    private void requireRecipients(Mailing mailing) {
        Set<String> unknown = new TreeSet<>(request.only());
        if (!unknown.isEmpty()) {
            outbox.messages(mailing).forEach(message -> unknown.remove(message.netid()));
        }
        if (!unknown.isEmpty()) {
            throw Failure.badInput("--only: " + mailing + " has no report for " + String.join(", ", unknown));
        }
    }

    private void resume(List<Mailing> backlog) {
        // Asking for one report again is no reason to release those that --only held back.
        if (request.resend().isEmpty()) {
            context.database().commit(() -> backlog.forEach(mailing -> outbox.releaseOnly(mailing, request.only())));
        }
        List<Mailing> pending = backlog.stream()
                .filter(mailing ->
                        !outbox.messages(mailing, Message.State.PENDING).isEmpty())
                .toList();
        if (!pending.isEmpty()) {
            pending.forEach(mailing -> console.note("Carrying on with " + mailing + "."));
            job.sendOnly(pending);
        }
    }

    /** Those that were unfinished when the run began, and this period's. */
    private List<MailingStatus> statuses(List<Mailing> atStart) {
        try {
            return Stream.concat(atStart.stream(), mailings.latest(request.type(), request.period()).stream())
                    .collect(Collectors.toMap(Mailing::id, mailing -> mailing, (first, second) -> second, TreeMap::new))
                    .values()
                    .stream()
                    .map(mailing -> MailingStatus.of(mailing, outbox))
                    .toList();
        } catch (DataAccessException e) {
            // The disk is full, and the failure that says so is already on its way.
            return List.of();
        }
    }

    private ExitCode conclude(List<MailingStatus> statuses) {
        statuses.forEach(this::account);
        Optional<Message> stuck = statuses.stream()
                .flatMap(status -> status.all(Message.State.PENDING).stream())
                .findFirst();
        if (stuck.isPresent()) {
            throw Failure.failed("mail is still pending, the first to "
                    + stuck.get().description() + ": " + stuck.get().reason());
        }
        statuses.forEach(status -> outbox.conclude(status.mailing()));
        return statuses.stream().anyMatch(status -> !news(status).isEmpty()) ? ExitCode.NEEDS_ATTENTION : ExitCode.DONE;
    }

    private void account(MailingStatus status) {
        String what = request.mode() == ReportRequest.Mode.REHEARSAL
                ? "The rehearsal of " + status.mailing()
                : "T" + status.mailing().toString().substring(1);
        console.note(what + " is " + (status.state().equals("held") ? "held by --only" : status.state()) + ": "
                + status.counts() + ".");
        List<Message> news = news(status);
        news.stream()
                .limit(MOST_NAMED)
                .forEach(message ->
                        console.caution(message.state() + ": " + message.description() + ": " + message.reason()));
        if (news.size() > MOST_NAMED) {
            console.caution("likewise: "
                    + news.stream().skip(MOST_NAMED).map(Message::recipient).collect(Collectors.joining(", ")));
        }
        if (!news.isEmpty() && request.mode() == ReportRequest.Mode.EMAIL) {
            Period period = status.mailing().period();
            console.caution("to send one of these again: corehours report " + request.type() + " --start "
                    + period.first() + " --end " + period.last() + " --email --resend NETID");
        }
    }

    private static List<Message> news(MailingStatus status) {
        return status.needingAttention().stream()
                .filter(message -> !message.announced())
                .toList();
    }
}
