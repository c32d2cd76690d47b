package org.corehours.alerts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationSources;
import org.corehours.allocations.LiveAllocation;
import org.corehours.findings.CoreThreads;
import org.corehours.findings.Thresholds;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.ingest.LedgerChecks;
import org.corehours.ledger.ingest.MergedRuns;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Receipts;
import org.corehours.people.Directory;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.quotas.Storage;
import org.corehours.quotas.StorageSettings;
import org.corehours.settings.Settings;
import org.corehours.usage.CountedRun;
import org.corehours.usage.MailingType;

/** Finds the alerts that are due, and their readers. */
@JobScoped
record AlertFinder(
        Request request,
        Settings settings,
        Host host,
        Archive archive,
        Directory directory,
        AllocationSources allocations,

        MergedRuns runs,
        LedgerChecks checks,
        Guard guard,
        Ledger ledger,
        Warnings warnings) {

    Watched find() {
        guard.enforce(checks.toShortfalls());
        List<LiveAllocation> live = allocations.liveIn(ledger);
        Rounds rounds = new Rounds(WatchRecord.in(archive).rounds(), request.today());
        AlertRules rules = new AlertRules(settings.get(AlertSettings.class), rounds, request.today());
        AlertMemory memory = new AlertMemory(Receipts.entries(request.basePath().receipts(), MailingType.WATCH));
        Readers readers = new Readers(settings.get(MailSettings.class), directory, memory, warnings);
        List<Alert> alerts = Stream.concat(live.stream().flatMap(rules::on), onStorage(rules))
                .filter(readers::isOpen)
                .collect(Collectors.toCollection(ArrayList::new));
        List<LiveAllocation> concerned = alerts.stream()
                .flatMap(alert -> alert instanceof Alert.OfAllocation about ? Stream.of(about.live()) : Stream.empty())
                .distinct()
                .toList();
        RecentUse recent = new RecentUse(ledger, concerned);
        // The ledger has neither single days for each person nor single jobs. Most days have no alert and need neither.
        if (settings.get(AlertSettings.class).findings()) {
            RecentFindings findings = new RecentFindings(
                    request.rules(),
                    CoreThreads.of(settings, request.input().files(), host),
                    settings.get(Thresholds.class),
                    memory,
                    request.today());
            readAgain(recent.andThen(findings));
            alerts.addAll(findings.alerts());
        } else if (!concerned.isEmpty()) {
            readAgain(recent);
        }
        return new Watched(live, readers.of(alerts, recent), recent, rounds);
    }

    private void readAgain(Consumer<CountedRun> sink) {
        runs.forEach(request.rules(), sink);
    }

    private Stream<Alert> onStorage(AlertRules rules) {
        if (settings.get(StorageSettings.class).projects().isEmpty()) {
            return Stream.empty();
        }
        Storage storage = Storage.today(
                settings.get(StorageSettings.class), host.environment(), directory, warnings, "the alerts");
        return settings.get(StorageSettings.class).projects().stream()
                .map(StorageSettings.Project::sponsor)
                .distinct()
                .flatMap(
                        sponsor -> storage.projectsOf(sponsor).stream().flatMap(fileset -> rules.on(sponsor, fileset)));
    }
}
