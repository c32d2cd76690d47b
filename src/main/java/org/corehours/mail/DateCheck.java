package org.corehours.mail;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.Guard;
import org.corehours.launch.Mode;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.launch.Task;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.SafeguardSettings;

/** The safeguards that need no figures, and so come before sacct is called. */
final class DateCheck {
    private final Postbox postbox;
    private final Task.Words words;
    private final Request request;
    private final Warnings warnings;

    DateCheck(Postbox postbox, Task.Words words) {
        this.postbox = postbox;
        this.words = words;
        this.request = postbox.invocation().request();
        this.warnings = postbox.invocation().warnings();
    }

    void enforce() {
        if (request.mode() == Mode.ONE_OFF) {
            return;
        }
        requirePeriodOver();
        if (request.mode() == Mode.EMAIL) {
            LostArchive.problem(new MailingRepository(postbox.database()).all(), postbox.archive(), request.today())
                    .ifPresent(warnings::add);
        }
        if (request.monthly() && request.mode() != Mode.ARCHIVE) {
            List<MailingStatus> statuses =
                    request.mode().isDurable() ? mailed(postbox.database()) : mailedAsFarAsKnown();
            List<Mailing> all = statuses.stream().map(MailingStatus::mailing).toList();
            // Another period's mailing is ignored if it sent nothing, for example because it was cancelled.
            List<Mailing> earlier = statuses.stream()
                    .filter(status -> status.mailing().period().equals(request.period())
                            || !status.all(Message.State.SENT).isEmpty())
                    .map(MailingStatus::mailing)
                    .toList();
            // A correction is always late, so the dates are checked only for the first mailing of a period.
            if (earlier.stream().noneMatch(mailing -> mailing.period().equals(request.period()))) {
                Guard guard = postbox.invocation().guard();
                if (request.series().isPresent()) {
                    guard.postpone(objectionsAfter(earlier));
                } else {
                    guard.enforce(objectionsAfter(earlier));
                }
                Schedule schedule = new Schedule(request.type(), all, Optional.of(request.period()));
                schedule.skippedLately().forEach(period -> warnings.add(schedule.describeSkipped(period)));
            }
        }
    }

    private void requirePeriodOver() {
        long now = postbox.invocation().host().clock().instant().getEpochSecond();
        if (now < request.period().endSecond(request.rules().zone())) {
            String reason = "the period's last day, " + request.period().last() + ", is not over, so ";
            if (request.mode().isDurable()) {
                throw Failure.refused(reason + words.cannotFinish() + "; this cannot be forced");
            }
            postbox.invocation().console().warn(reason + words.realCommands() + " would refuse");
        }
    }

    private List<Objection> objectionsAfter(List<Mailing> earlier) {
        SafeguardSettings limits = postbox.invocation().settings().safeguards();
        LocalDate due = request.period().dayAfter();
        List<Objection> objections = new ArrayList<>();
        long late = ChronoUnit.DAYS.between(due, request.today());
        // A new site rehearses on whatever day it is set up, and cron then begins with the next period.
        boolean isFirstRehearsal = request.mode() == Mode.REHEARSAL && earlier.isEmpty();
        if (late > limits.maxDaysLate() && !isFirstRehearsal) {
            objections.add(new Objection(
                    Safeguard.TOO_LATE,
                    "this mailing was due on " + due + ", " + late + " days ago, and safeguards.max-days-late is "
                            + limits.maxDaysLate()));
        }
        earlier.stream()
                .filter(mailing -> mailing.monthly() && mailing.revision() == 1)
                .filter(mailing ->
                        Math.abs(ChronoUnit.DAYS.between(mailing.begunOn(), request.today())) < limits.minDaysBetween())
                .findFirst()
                .ifPresent(mailing -> objections.add(new Objection(
                        Safeguard.TOO_SOON,
                        mailing + " went out on " + mailing.begunOn() + ", and safeguards.min-days-between is "
                                + limits.minDaysBetween())));
        return objections;
    }

    /** Each status holds at most one sent message, because the caller asks only whether anything was sent. */
    private List<MailingStatus> mailed(Database database) {
        Outbox outbox = new Outbox(database);
        return new MailingRepository(database)
                .of(request.type()).stream()
                        .map(mailing -> new MailingStatus(
                                mailing,
                                outbox.messages(mailing, Message.State.SENT).stream()
                                        .limit(1)
                                        .toList()))
                        .toList();
    }

    /**
     * A dry run has no lock, so its copy of the state may be inconsistent. If the copy cannot be read, the dry run
     * leaves out the warnings about earlier mailings.
     */
    private List<MailingStatus> mailedAsFarAsKnown() {
        Path state = request.basePath().state();
        try {
            return Database.existsIn(state) ? Database.inspect(Database.snapshot(state), this::mailed) : List.of();
        } catch (RuntimeException e) {
            return List.of();
        }
    }
}
