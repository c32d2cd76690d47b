package org.corehours.alerts;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationShares;
import org.corehours.allocations.AllocationSources;
import org.corehours.allocations.Balance;
import org.corehours.allocations.Balances;
import org.corehours.allocations.BalancesJson;
import org.corehours.allocations.LiveAllocation;
import org.corehours.billing.ClosedBills;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.mail.MailingRepository;
import org.corehours.people.Directory;
import org.corehours.platform.Database;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.slurm.AccountListing;
import org.corehours.slurm.AccountListing.Association;
import org.corehours.usage.NetId;

/** Writes the published folder, if the site has one. A dry run or a rehearsal only shows the balances in {@code --out}. */
@JobScoped
record PublishTasklet(
        Request request,
        Settings settings,
        Host host,
        Archive archive,
        Database database,
        Directory directory,
        AllocationSources sources,
        Ledger ledger,
        Watched watched,
        Warnings warnings)
        implements CountingTasklet {

    /** A failure here must not hold back the alerts. The command reports it after they have gone out. */
    @Override
    public Counts run() {
        if (settings.get(PublishSettings.class).folder().isEmpty()) {
            return new Counts(0, 0);
        }
        PublishedFolder folder =
                new PublishedFolder(settings.get(PublishSettings.class).folder().orElseThrow());
        int allocations = watched.live().size();
        if (request.mode() != Mode.EMAIL) {
            request.output()
                    .folder()
                    .ifPresent(out -> Disk.write(out.resolve(BalancesJson.FILE), BalancesJson.text(balances(folder))));
            return new Counts(allocations, 0);
        }
        try {
            Balances balances = balances(folder);
            folder.write(balances, AccountHours.in(ledger), successes());
            folder.obstacle()
                    .ifPresent(closed -> warnings.add(
                            "other users cannot read publish.folder, because they may not enter " + closed));
            return new Counts(allocations, balances.allocations().size());
        } catch (Failure e) {
            host.stop().check();
            warnings.add(e.getMessage());
            return new Counts(allocations, 0);
        }
    }

    private Balances balances(PublishedFolder folder) {
        Instant now = host.clock().instant();
        Instant counted = request.countedUpTo(host.clock()).toInstant();
        List<LiveAllocation> uses = watched.live();
        Optional<List<Association>> associations = uses.isEmpty() ? Optional.of(List.of()) : associations();
        Members members = new Members(associations.orElse(List.of()), settings.clusters(), ledger);
        Balances fresh = new Balances(
                now,
                request.rules().zone(),
                !sources.lacksLimits() && associations.isPresent(),
                uses.stream()
                        .map(live -> Balance.of(
                                live.use(),
                                live.allocation().isFromFile() ? counted : now,
                                members.of(live, sponsorsOf(live.allocation()))))
                        .toList());
        return sources.lacksLimits()
                ? folder.earlier()
                        .map(earlier -> fresh.withLimitsMissingSince(earlier, sources.clustersThatAnswered()))
                        .orElse(fresh)
                : fresh;
    }

    /** A site that gives its jobs by {@code --input} may have no Slurm to ask. The result is empty if Slurm fails. */
    private Optional<List<Association>> associations() {
        if (!request.input().files().isEmpty() && !WatchTask.needsSlurmBesidesJobs(settings)) {
            return Optional.of(List.of());
        }
        try {
            return Optional.of(AccountListing.associations(settings.accounting(), host));
        } catch (Failure e) {
            host.stop().check();
            warnings.add("the published members lack those who have run no job: " + e.getMessage());
            return Optional.empty();
        }
    }

    private List<NetId> sponsorsOf(Allocation allocation) {
        return AllocationShares.ownersOf(allocation, directory).stream()
                .flatMap(owner -> owner.asPerson().stream())
                .map(directory::spelling)
                .toList();
    }

    private Successes successes() {
        SortedMap<String, Instant> mailings = new TreeMap<>();
        new MailingRepository(database)
                .all().stream()
                        .filter(mailing -> !mailing.type().isDaily())
                        .forEach(mailing -> mailing.sent()
                                .ifPresent(time -> mailings.merge(
                                        mailing.type().toString(),
                                        time,
                                        BinaryOperator.maxBy(Comparator.naturalOrder()))));
        return new Successes(
                WatchRecord.in(archive).lastRun(),
                mailings,
                ClosedBills.in(archive).lastClosing());
    }
}
