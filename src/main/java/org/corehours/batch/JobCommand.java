package org.corehours.batch;

import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.mail.Smtp;
import org.corehours.mailing.DateCheck;
import org.corehours.mailing.MailingPolicy;
import org.corehours.mailing.Revision;
import org.corehours.mailing.TrustedState;
import org.corehours.report.template.Templates;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.state.Database;
import org.corehours.state.RunLock;
import org.corehours.usage.ReportType;

/** One command that launches jobs. It takes the lock, opens the database, and hands the jobs to the mailing policy. */
public final class JobCommand {
    private final Jobs jobs;
    private final ReportRequest request;
    private final Settings settings;
    private final Host host;
    private final Console console;
    private final Warnings warnings;
    private final Guard guard;

    public JobCommand(Jobs jobs, ReportRequest request, Settings settings, Host host) {
        this.jobs = jobs;
        this.request = request;
        this.settings = switch (request.mode()) {
            case REHEARSAL -> settings.with(settings.mail().forRehearsal());
            case ONE_OFF ->
                settings.with(settings.mail().forOneOff(request.delivery().to().isPresent()));
            case DRY_RUN, ARCHIVE, EMAIL -> settings;
        };
        this.host = host;
        this.console = new Console(host, request.output().quiet());
        this.warnings = new Warnings(console);
        this.guard = new Guard(request.type(), request.enforced(), request.forced(), console);
    }

    public ExitCode run() {

        Templates templates = new Templates(settings.mail(), warnings);
        if (!request.mode().isDurable()) {
            try (Database database = Database.inMemory()) {
                return run(database, templates);
            }
        }
        if (request.mode() == Mode.EMAIL && !request.forced().contains(Safeguard.STATE)) {
            TrustedState.requireNotLostFor(request.period(), request.basePath());
        }
        // The lock is taken before H2 or Spring starts, so that a second process uses little memory while it waits.
        RunLock lock = RunLock.take(request.basePath().state(), host);
        try (lock;
                Database database = request.forced().contains(Safeguard.STATE)
                        ? TrustedState.repair(request.basePath(), host.clock().instant(), console)
                        : TrustedState.open(request.basePath())) {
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
        DateCheck dates = new DateCheck(request, settings.safeguards(), guard, host.clock(), console, warnings);
        JobRunner job = new JobRunner(jobs, request, settings, host, database)
                .withBeans(console, warnings, guard, templates)
                .withBeans(jobs.arguments().toArray());
        if (!request.mode().sends()) {
            dates.enforce(database);
            job.run(Revision.FIRST);
            return ExitCode.DONE;
        }
        settings.mail().requireSender();
        try (Smtp server = new Smtp(settings.mail().server(), host.environment())) {
            MailingPolicy policy = new MailingPolicy(request, settings, host, console, database, job.withBeans(server));
            return request.type() == ReportType.WATCH ? policy.runAlerts() : policy.run(() -> dates.enforce(database));
        }
    }
}
