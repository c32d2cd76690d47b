package org.corehours.alerts;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;

/** What a real {@code watch --email} does around its job: it decides whether to publish, and notes that it has run. */
public record Publishing(Request request, Settings settings, Archive archive, Host host) {

    /** Runs the job that makes and sends the alerts. */
    public interface Alerts {
        ExitCode runWith(Settings settings);
    }

    /** {@code clock} gives the time to note. */
    public ExitCode around(Alerts alerts, Clock clock) {
        Settings withoutPublishing = settings.with(PublishSettings.NOTHING);
        // This comes before the job, so that the files are taken back even if a safeguard refuses the job.
        Optional<PublishedFolder> folder;
        try {
            folder = settings.get(PublishSettings.class)
                    .folder()
                    .map(PublishedFolder::new)
                    .flatMap(this::withdrawnUnlessAllowed);
        } catch (Failure e) {
            host.stop().check();
            new Console(host, false).warn(e.getMessage());
            alerts.runWith(withoutPublishing);
            throw Failure.failed("the alerts are done, but publish.folder is not up to date");
        }
        Instant began = host.clock().instant();
        ExitCode outcome = alerts.runWith(folder.isPresent() ? settings : withoutPublishing);
        Instant ranAt = clock.instant();
        folder.ifPresent(published -> published.confirmWatch(began, ranAt));
        WatchRecord.in(archive).ranAt(ranAt);
        return outcome;
    }

    /** If Slurm keeps the balances private, this deletes the published files and returns nothing. */
    private Optional<PublishedFolder> withdrawnUnlessAllowed(PublishedFolder folder) {
        Privacy privacy = new Privacy(settings, archive, host);
        List<String> reasons =
                privacy.reasons(!request.input().files().isEmpty() && !WatchTask.needsSlurmBesidesJobs(settings));
        if (!reasons.isEmpty()) {
            new Console(host, false).warn(Privacy.explain(reasons));
            folder.withdraw();
        }
        privacy.store(reasons);
        return reasons.isEmpty() ? Optional.of(folder) : Optional.empty();
    }
}
