package org.corehours.app;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.alerts.Privacy;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.RateCheck;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.ledger.ingest.ExportAlone;
import org.corehours.ledger.ingest.SacctExport;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Smtp;
import org.corehours.mail.Templates;
import org.corehours.people.Directory;
import org.corehours.people.LdapSettings;
import org.corehours.people.PeopleSettings;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;
import org.corehours.platform.Warnings;
import org.corehours.quotas.Quota;
import org.corehours.quotas.Storage;
import org.corehours.quotas.StorageSettings;
import org.corehours.records.Export;
import org.corehours.records.ReadStatistics;
import org.corehours.records.RecordOutcome;
import org.corehours.records.text.ExportFormat;
import org.corehours.reports.monthly.Audience;
import org.corehours.reports.monthly.SiteNotices;
import org.corehours.reports.monthly.UnmatchedEntries;
import org.corehours.scripts.SbatchSettings;
import org.corehours.scripts.SbatchTemplates;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageByKind;
import org.corehours.usage.UsageKey;

/** The checks of {@code corehours check}. Each returns what it found, or fails with a message that says what to fix. */
final class Checks {
    private final Settings settings;
    private final Path basePath;
    private final Archive archive;
    private final Host host;
    private final Warnings warnings;
    private final ZoneId zone;
    private final List<String> advice = new ArrayList<>();
    private final SortedSet<String> slurmClusters = new TreeSet<>();
    private Optional<UsageByKind> recentKinds = Optional.empty();
    private Optional<UsageAccumulator> recent = Optional.empty();

    /** A check could not be made. This gives a warning, because it would not stop the monthly job. */
    static final class Inconclusive extends Exception {
        private static final long serialVersionUID = 1L;

        Inconclusive(String reason) {
            super(reason);
        }
    }

    Checks(Settings settings, Path basePath, Host host) {
        this.settings = settings;
        this.basePath = basePath;
        this.host = host;
        this.warnings = new Warnings(new Console(host, true));
        this.archive = SiteConfiguration.archiveIn(new BasePath(basePath));
        this.zone = archive.zone(settings).orElse(host.clock().getZone());
    }

    String settings() {
        advice.addAll(Templates.check(settings, warnings));
        SbatchTemplates.all(settings.get(SbatchSettings.class).options());
        SiteNotices notices = new SiteNotices(new BasePath(basePath).notices());
        advice.addAll(notices.misnamed());
        for (MailingType type : MailingType.values()) {
            notices.of(YearMonth.from(host.today(zone)), type);
        }
        if (archive.zone(settings).isEmpty()) {
            advice.add("site.timezone is not set, and cron or a compute node may have another zone than this shell's");
        }
        if (settings.get(MailSettings.class).admins().isEmpty()) {
            advice.add("mail.admins is not set, so nobody gets the digest");
        }
        return "valid; days begin at midnight in " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone);
    }

    String state() {
        Path state = new BasePath(basePath).state();
        Disk.delete(Disk.partialBeside(state.resolve("trial")));
        Optional<RunLock> lock = RunLock.ifFree(state);
        lock.ifPresent(RunLock::close);
        return state + " can be written and locked" + (lock.isPresent() ? "" : "; a run holds it now");
    }

    /** Fetches and reads the last two days from sacct, in the same way as the monthly job. */
    String sacct() {
        LocalDate today = host.today(zone);
        Period days =
                new Period(today.minusDays(Math.min(2, settings.accounting().sliceDays()) - 1L), today);
        Path folder = Disk.temporaryFolder();
        try {
            SacctExport slices = new SacctExport(settings.accounting(), zone, host);
            Export export = slices.list(
                    List.of(days),
                    Days.of(days, zone),
                    List.of(),
                    List.of(),
                    folder,
                    ExportFormat.plain(zone),
                    new Console(host, true));
            advice.addAll(SacctExport.remarksOn(export));
            UsageAccumulator usage =
                    new UsageAccumulator(new CountingRules(days, zone, Counting.PERIOD, settings.clusters()));
            UsageByKind kinds = new UsageByKind(
                    usage.rules(), settings.get(BillingSettings.class).selectsByKind());
            ReadStatistics statistics = ExportAlone.readAll(
                    export,
                    usage.rules(),
                    host.stop(),
                    run -> {
                        usage.add(run);
                        kinds.add(run);
                        slurmClusters.add(run.run().slurmCluster());
                    },
                    rejection -> {});
            statistics.firstRejections().forEach(rejection -> advice.add("a record cannot be read: " + rejection));
            statistics.requireReadable(settings.safeguards().maxRejected());
            slurmClusters.addAll(settings.accounting().namedClusters());
            slurmClusters.remove("");
            recent = Optional.of(usage);
            recentKinds = Optional.of(kinds);
            settings.accounting().namedClusters().stream()
                    .filter(cluster -> usage.keys().stream()
                            .noneMatch(key -> key.cluster()
                                    .equalsIgnoreCase(settings.clusters().name(cluster))))
                    .forEach(cluster -> advice.add("accounting.clusters lists " + cluster
                            + ", which has had no jobs since " + days.first() + "; is it spelt as in sacctmgr?"));
            return statistics.count(RecordOutcome.COUNTED) + " runs by "
                    + usage.netids().size() + " people since " + days.first();
        } finally {
            Disk.delete(folder);
        }
    }

    String people() {
        try (Directory directory = new Directory(settings, host, warnings)) {
            List<NetId> netids = recent.map(UsageAccumulator::netids).orElse(List.of());
            List<UsageKey> keys = recent.map(UsageAccumulator::keys).orElse(List.of());
            directory.addUsers(netids);
            directory.checkAnswersAbout(keys);
            // LDAP must answer even when there is nobody to ask about.
            directory.lookUp(List.of(NetId.of(System.getProperty("user.name"))));
            Optional<String> canary = directory.canaryProblem();
            if (canary.isPresent()) {
                throw Failure.failed(canary.get());
            }
            long sponsored = recent.stream()
                    .flatMap(usage -> usage.keys().stream())
                    .filter(key -> directory
                            .sponsorOf(key)
                            .filter(sponsor -> !sponsor.isAccount())
                            .isPresent())
                    .map(UsageKey::netid)
                    .distinct()
                    .count();
            long addressed = netids.stream()
                    .filter(netid -> directory.addressOf(netid).isPresent())
                    .count();
            advice.addAll(directory.certainRemarks(keys));
            LastYear lastYear = LastYear.of(new BasePath(basePath), settings, zone, host, warnings);
            advice.addAll(lastYear.damage());
            settings.get(BillingSettings.class)
                    .tariff()
                    .ifPresent(tariff ->
                            recent.ifPresent(usage -> advice.addAll(new RateCheck(tariff, directory, lastYear.halves())
                                    .adviceOn(usage, recentKinds.orElseThrow()))));
            UnmatchedEntries entries =
                    new UnmatchedEntries(settings.get(MailSettings.class), directory, lastYear.sponsors());
            Stream.of(Audience.values()).forEach(audience -> advice.addAll(entries.unmatched(audience, keys)));
            if (settings.get(PeopleSettings.class)
                    .ldap()
                    .filter(LdapSettings::exposesPassword)
                    .isPresent()) {
                advice.add("people.ldap.start-tls is false, so the LDAP password is sent unencrypted");
            }
            if (sponsored == 0 && !netids.isEmpty()) {
                advice.add(
                        "nobody has a sponsor; set people.sources: [slurm], people.accounts, people.file or people.ldap.attributes.sponsor");
            }
            if (addressed == 0 && !netids.isEmpty()) {
                advice.add("nobody has an address; set mail.domain, or give addresses in people.file or LDAP");
            }
            return "from "
                    + settings.get(PeopleSettings.class).sources().stream()
                            .map(source -> source.name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", "))
                    + (netids.isEmpty()
                            ? ""
                            : "; of " + netids.size() + " recent users, " + sponsored + " have a sponsor and "
                                    + addressed + " an address");
        }
    }

    String storage() {
        List<Quota> quotas = Storage.quotas(settings.get(StorageSettings.class), host.environment(), warnings);
        if (Storage.isWanted(settings.get(StorageSettings.class))) {
            try (Directory directory = new Directory(settings, host, warnings)) {
                Storage.of(settings.get(StorageSettings.class), quotas, directory, warnings);
            }
        } else if (!quotas.isEmpty()) {
            advice.add("neither storage.projects nor storage.scratch is set, so no report shows storage");
        }
        return quotas.isEmpty() ? "not set up" : quotas.size() + " quotas";
    }

    String publishing(Path folder) throws Inconclusive {
        List<String> reasons = new Privacy(settings, archive, host).reasons(false);
        if (!reasons.isEmpty()) {
            throw new Inconclusive(Privacy.explain(reasons));
        }
        return "watch --email shows every account's hours and members to all users, in " + folder;
    }

    SlurmChecks slurm() {
        return new SlurmChecks(settings, zone, host, slurmClusters);
    }

    BillingChecks billing() {
        return new BillingChecks(settings, archive, host, zone, warnings, advice);
    }

    String mail() {
        if (settings.get(MailSettings.class).from().isEmpty()) {
            advice.add("mail.from is not set, and --email needs it");
            return "not set up";
        }
        try (Smtp server = new Smtp(settings.get(MailSettings.class).server(), host.environment())) {
            server.connect();
            if (settings.get(MailSettings.class).server().login().isPresent() && !server.hasLoggedIn()) {
                advice.add("mail.username is set, but " + server + " offers no login, so none took place");
            }
            return server + " answers" + (server.hasLoggedIn() ? " and accepts the login" : "") + "; "
                    + server.protection();
        }
    }

    List<String> advice() {
        return advice;
    }
}
