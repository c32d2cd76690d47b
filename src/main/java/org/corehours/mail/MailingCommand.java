package org.corehours.mail;

import org.corehours.launch.Invocation;
import org.corehours.launch.JobLauncher;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Archive;
import org.corehours.platform.Database;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;
import org.corehours.settings.Settings;

/** One command that launches jobs. It takes the lock, opens the database, and hands them to the task. */
public final class MailingCommand {
    private final MailingTask task;
    private final Request request;
    private final Invocation invocation;
    private final Archive archive;
    private final Class<?> siteConfiguration;

    public MailingCommand(
            MailingTask task,
            Request request,
            Settings settings,
            Host host,
            Archive archive,
            Class<?> siteConfiguration) {
        MailSettings mail = settings.get(MailSettings.class);
        MailSettings forMode = switch (request.mode()) {
            case REHEARSAL -> mail.forRehearsal();
            case ONE_OFF -> mail.forOneOff(request.delivery().to().isPresent());
            case DRY_RUN, ARCHIVE, EMAIL -> mail;
        };
        this.task = task;
        this.request = request;
        this.invocation = Invocation.of(task, request, settings.with(forMode), host);
        this.archive = archive;
        this.siteConfiguration = siteConfiguration;
    }

    public ExitCode run() {
        // A mistake in a template must show before the state changes.
        Templates.check(invocation.settings(), invocation.warnings());
        if (!request.mode().isDurable()) {
            try (Database database = Database.inMemory()) {
                return run(database);
            }
        }
        TrustedState state = new TrustedState(request.basePath(), archive);
        boolean repairs = request.forced().contains(Safeguard.STATE);
        if (request.mode() == Mode.EMAIL && !repairs) {
            state.requireNotLostFor(request.period());
        }
        // The lock is taken before H2 or Spring starts, so that a second process uses little memory while it waits.
        RunLock lock = request.series().isPresent()
                ? null
                : RunLock.take(request.basePath().state(), invocation.host());
        try (lock;
                Database database = repairs
                        ? state.repair(invocation.host().clock().instant(), invocation.console())
                        : state.open()) {
            return run(database);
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

    private ExitCode run(Database database) {
        archive.requireNoneHalfForgotten();
        try (JobLauncher launcher = new JobLauncher(siteConfiguration, task, invocation, database)) {
            Postbox postbox = new Postbox(task, invocation, archive, database, launcher);
            if (!request.mode().sends()) {
                task.runWithoutMail(postbox);
                return ExitCode.DONE;
            }
            invocation
                    .settings()
                    .get(MailSettings.class)
                    .requireReadyToSend(invocation.host().environment());
            return task.mail(postbox);
        }
    }
}
