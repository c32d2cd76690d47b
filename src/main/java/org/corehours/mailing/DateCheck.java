package org.corehours.mailing;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingRepository;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.settings.SafeguardSettings;
import org.corehours.state.Database;
import org.corehours.usage.ReportType;

/** The safeguards that need no figures, and so come before sacct is called. */
public record DateCheck(
        ReportRequest request, SafeguardSettings limits, Guard guard, Clock clock, Console console, Warnings warnings) {
    public void enforce(Database database) {
        if (request.mode() == Mode.ONE_OFF || request.type() == ReportType.WATCH) {
            return;
        }
        boolean durable = request.mode().isDurable();
        if (clock.instant().getEpochSecond()
                < request.period().endSecond(request.rules().zone())) {
            String reason = "the period's last day, " + request.period().last() + ", is not over";
            boolean isBill = request.type() == ReportType.BILL;
            if (durable) {
                throw Failure.refused(reason
                        + (isBill ? ", so its bill cannot be closed" : ", so it can be neither archived nor mailed")
                        + "; this cannot be forced");
            }
            console.warn(
                    reason + (isBill ? ", so --close would refuse" : ", so a real mailing and --archive would refuse"));
        }
        if (request.mode() == Mode.EMAIL) {
            LostArchive.problem(
                            new MailingRepository(database).all(),
                            request.basePath().archive(),
                            request.today())
                    .ifPresent(warnings::add);
        }
        if (request.monthly() && request.mode() != Mode.ARCHIVE) {
            List<MailingStatus> statuses = durable ? mailed(database) : mailedAsFarAsKnown();
            List<Mailing> all = statuses.stream().map(MailingStatus::mailing).toList();
            // Another period's mailing is ignored if it sent nothing, for example because it was cancelled.
            List<Mailing> earlier = statuses.stream()
                    .filter(status -> status.mailing().period().equals(request.period())
                            || !status.all(Message.State.SENT).isEmpty())
                    .map(MailingStatus::mailing)
                    .toList();
            // A correction is always late, so the dates are checked only for the first mailing of a period.
            if (earlier.stream().noneMatch(mailing -> mailing.period().equals(request.period()))) {
                guard.enforce(Objection.toDates(request.type(), request.period(), request.today(), earlier, limits));
                Schedule schedule = new Schedule(request.type(), all, Optional.of(request.period()));
                schedule.skippedLately().forEach(period -> warnings.add(schedule.describeSkipped(period)));
            }
        }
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
