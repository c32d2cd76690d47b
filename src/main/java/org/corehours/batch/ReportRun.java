package org.corehours.batch;

import java.util.List;
import java.util.Optional;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.mail.Mailing;
import org.corehours.mail.Mailings;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.mail.Smtp;
import org.corehours.report.Templates;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.settings.Settings;
import org.corehours.state.Database;
import org.corehours.state.RunLock;

/** One {@code corehours report}: the lock, the database, and the job that suits the request. */
public final class ReportRun {
    private final ReportRequest request;
    private final Settings settings;
    private final Host host;
    private final Console console;
    private final Guard guard;

    public ReportRun(ReportRequest request, Settings settings, Host host) {
        this.request = request;
        this.settings = settings;
        this.host = host;
        this.console = new Console(host, request.quiet());
        this.guard = new Guard(request.mode() == ReportRequest.Mode.EMAIL, request.forced(), console);
    }

    public ExitCode run() {
        Templates templates = new Templates(settings.mail(), console);
        if (!request.mode().isDurable()) {
            try (Database database = Database.inMemory()) {
                return run(database, templates);
            }
        }
        // Before H2 or Spring starts, so that a second run gets one sentence.
        RunLock lock = RunLock.take(request.state(), host);
        try (lock;
                Database database = Database.open(request.state())) {
            return run(database, templates);
        } catch (RuntimeException e) {
            Failure failure = Failure.of(e);
            throw failure.exitCode() != ExitCode.FAILED
                    ? failure
                    : failure.followedBy("Run the same command again to carry on"
                            + (request.mode().sends()
                                    ? ", or \"corehours cancel " + request.type() + "\" to stop a mailing for good."
                                    : "."));
        }
    }

    private ExitCode run(Database database, Templates templates) {
        Settings used = request.mode() == ReportRequest.Mode.REHEARSAL ? settings.forRehearsal() : settings;
        Context context = new Context(request, used, host, console, database, templates, guard);
        if (!request.mode().sends()) {
            checkDates(database);
            new MonthlyJob(context, Optional.empty()).run(Optional.empty());
            return ExitCode.DONE;
        }
        settings.mail().requireSender();
        try (Smtp server = new Smtp(settings.mail().server(), host.environment())) {
            return new EmailRun(context, server).run(() -> checkDates(database));
        }
    }

    private void checkDates(Database database) {
        if (host.clock().instant().getEpochSecond()
                < request.period().endSecond(request.rules().zone())) {
            String reason = "the period's last day, " + request.period().last() + ", is not over";
            if (request.mode().isDurable()) {
                throw Failure.refused(reason + ", so it can be neither archived nor mailed; this cannot be forced");
            }
            console.caution(reason + ", so --email and --archive would refuse");
        }
        // A correction is late by its nature.
        if (request.monthly() && request.mode() != ReportRequest.Mode.ARCHIVE) {
            List<Mailing> earlier = request.mode().isDurable() ? mailed(database) : mailedAsFarAsKnown();
            if (earlier.stream().noneMatch(mailing -> mailing.period().equals(request.period()))) {
                guard.hear(Objection.toDates(
                        request.type(), request.period(), request.today(), earlier, settings.safeguards()));
            }
        }
    }

    /** A mailing that was cancelled before anything went out troubled nobody. */
    private List<Mailing> mailed(Database database) {
        Outbox outbox = new Outbox(database);
        return new Mailings(database)
                .of(request.type()).stream()
                        .filter(mailing -> mailing.period().equals(request.period())
                                || !outbox.messages(mailing, Message.State.SENT).isEmpty())
                        .toList();
    }

    /** Without the lock, the copy may be torn. Then a dry run goes without this one hint. */
    private List<Mailing> mailedAsFarAsKnown() {
        try {
            return Database.existsIn(request.state())
                    ? Database.inspect(Database.snapshot(request.state()), this::mailed)
                    : List.of();
        } catch (RuntimeException e) {
            return List.of();
        }
    }
}
