package org.corehours.batch.watch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.alerts.Alert;
import org.corehours.alerts.AlertMemory;
import org.corehours.alerts.AlertRules;
import org.corehours.alerts.Readers;
import org.corehours.alerts.RecentFindings;
import org.corehours.alerts.RecentUse;
import org.corehours.alerts.Rounds;
import org.corehours.archive.Archive;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.batch.ingest.RunImport;
import org.corehours.billing.LiveAllocation;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.ledger.Ledger;
import org.corehours.mail.Receipts;
import org.corehours.people.Directory;
import org.corehours.report.data.AllocationSources;
import org.corehours.report.data.PeriodFigures;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.settings.Settings;
import org.corehours.settings.StorageSettings;
import org.corehours.storage.Storage;
import org.corehours.usage.CountedRun;
import org.corehours.usage.ReportType;

/** Finds the alerts that are due, and their readers. */
record CheckTasklet(
        ReportRequest request,
        Settings settings,
        Host host,
        Archive archive,
        Directory directory,
        AllocationSources allocations,
        PeriodFigures.Dates dates,
        RunImport imported,
        Guard guard,
        Supplier<Ledger> ledger,
        JobValue<Watched> watched,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        guard.enforce(Objection.toFalls(imported.runs().falls()));
        List<LiveAllocation> live = allocations.liveIn(ledger.get(), dates);
        Rounds rounds = new Rounds(archive.watch().rounds(), request.today());
        AlertRules rules = new AlertRules(settings.alerts(), rounds, request.today());
        AlertMemory memory = new AlertMemory(Receipts.entries(archive.receipts(), ReportType.WATCH));
        Readers readers = new Readers(settings.mail(), directory, memory, warnings);
        List<Alert> alerts = Stream.concat(live.stream().flatMap(rules::on), onStorage(rules))
                .filter(readers::isOpen)
                .collect(Collectors.toCollection(ArrayList::new));
        List<LiveAllocation> concerned = alerts.stream()
                .flatMap(alert -> alert instanceof Alert.OfAllocation about ? Stream.of(about.live()) : Stream.empty())
                .distinct()
                .toList();
        RecentUse recent = new RecentUse(ledger.get(), concerned);
        // The ledger has neither single days for each person nor single jobs. Most days have no alert and need neither.
        if (settings.alerts().findings()) {
            RecentFindings findings = new RecentFindings(request.rules(), settings.findings(), memory, request.today());
            readAgain(recent.andThen(findings));
            alerts.addAll(findings.alerts());
        } else if (!concerned.isEmpty()) {
            readAgain(recent);
        }
        watched.set(new Watched(live, readers.of(alerts, recent), recent, rounds));
        return new Counts(live.size(), alerts.size());
    }

    private void readAgain(Consumer<CountedRun> sink) {
        imported.runs().forEach(request.rules(), sink);
    }

    private Stream<Alert> onStorage(AlertRules rules) {
        if (settings.storage().projects().isEmpty()) {
            return Stream.empty();
        }
        Storage storage = Storage.today(settings.storage(), host.environment(), directory, warnings, "the alerts");
        return settings.storage().projects().stream()
                .map(StorageSettings.Project::sponsor)
                .distinct()
                .flatMap(
                        sponsor -> storage.projectsOf(sponsor).stream().flatMap(fileset -> rules.on(sponsor, fileset)));
    }
}
