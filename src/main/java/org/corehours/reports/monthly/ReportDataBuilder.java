package org.corehours.reports.monthly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationShares;
import org.corehours.allocations.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.findings.Finding;
import org.corehours.findings.HelpLinks;
import org.corehours.findings.WasteAccumulator;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Trend;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.mail.CopyReader;
import org.corehours.mail.EarlierReaders;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Receipts;
import org.corehours.people.Directory;
import org.corehours.people.PeopleSettings;
import org.corehours.people.ShownAccounts;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.quotas.Storage;
import org.corehours.quotas.StorageSettings;
import org.corehours.reports.PeriodFigures;
import org.corehours.reports.PeriodFiguresBuilder;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.ClusterRanking;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/** Cuts a period's figures into one report for each recipient. After it, nothing needs the directory or the settings. */
record ReportDataBuilder(
        Audience audience,
        Settings settings,
        Request request,
        Host host,
        PeriodFiguresBuilder periodFigures,
        Directory directory,
        Archive archive,
        Warnings warnings) {
    /** In a correction, {@code earlierReaders} are those who had a report with hours in it, and where it went. */
    ReportData build(Ledger ledger, RunTotals totals, Map<NetId, EarlierReaders> earlierReaders) {
        Storage storage = storage();
        PeriodFigures figures = periodFigures.build(ledger, totals, audience.isAboutGroups());
        UsageTable table = figures.table();
        Trend trend = new Trend(ledger, audience.monthsAt(settings.site()), audience);
        FindingsReview findings = new FindingsReview(audience, totals, ledger::sponsorAt, archive, warnings);
        Map<Party, List<Finding>> found = findings.byReader();
        Map<Party, List<ModelRow>> models = audience.group(figures.models(), ModelRow::netid, ModelRow::sponsor);
        Map<Party, List<Charge>> charges = audience.group(
                figures.charges().orElse(List.of()), line -> line.key().netid(), Charge::sponsor);
        AllocationShares allocations =
                new AllocationShares(figures.allocations().orElse(List.of()), ledger, directory);
        Map<Party, List<AllocationUse>> sponsored = audience.isAboutGroups() ? allocations.bySponsor() : Map.of();
        SortedMap<Party, List<UsageRow>> readers = table.by(audience);
        Period lastHalf = Period.halfMonthOf(ledger.period().last());
        Set<Party> withoutJobs = new HashSet<>(allocations.sponsorsOfParents(sponsored));
        // An allocation may still name a sponsor who has been forgotten.
        withoutJobs.removeIf(
                owner -> !ledger.recordedSponsors().asIn(lastHalf, owner).equals(owner));
        earlierReaders.keySet().forEach(netid -> withoutJobs.add(Party.person(netid)));
        withoutJobs.removeAll(new HashSet<>(readers.keySet()));
        directory.lookUp(
                withoutJobs.stream().flatMap(party -> party.asPerson().stream()).toList());
        CopyList copies = new CopyList(settings.get(MailSettings.class), directory, warnings);
        Map<NetId, String> formerAddresses = formerAddresses(readers.keySet());
        List<Recipient> recipients = new ArrayList<>();
        for (Party party : Stream.concat(
                        readers.keySet().stream(), withoutJobs.stream().sorted())
                .toList()) {
            List<UsageRow> rows = withoutJobs.contains(party) ? List.of() : requireNonNull(readers.get(party));
            Optional<EarlierReaders> earlier =
                    rows.isEmpty() ? party.asPerson().map(earlierReaders::get) : Optional.empty();
            Set<String> clusters = trend.clustersOf(party);
            rows.forEach(row -> clusters.add(row.cluster()));
            OwnFigures own = new OwnFigures(
                    rows,
                    found.getOrDefault(party, List.of()),
                    rows.isEmpty() ? List.of() : trend.of(party),
                    ownedBy(party),
                    models.getOrDefault(party, List.of()),
                    charges.getOrDefault(party, List.of()),
                    audience.isAboutGroups() ? sponsored.getOrDefault(party, List.of()) : allocations.usedBy(rows),
                    new OwnFigures.Caveats(
                            ledger.lacksDays(clusters, figures.dates().byClock()),
                            rows.isEmpty() ? List.of() : ledger.fromHistory(clusters),
                            earlier.filter(EarlierReaders::hadHours).isPresent()));
            Recipient recipient = recipient(
                    party, own, sponsor -> copies.of(sponsor, shownTo(sponsor, own, trend, storage)), formerAddresses);
            recipients.add(earlier.map(recipient::alsoTo).orElse(recipient));
        }
        new UnmatchedEntries(settings.get(MailSettings.class), directory, ledger.recordedSponsors())
                .unmatched(audience, List.copyOf(ledger.keys()))
                .forEach(warnings::add);
        AdminFacts adminFacts = new AdminFacts(
                totals.statistics(),
                findings.all(),
                totals.get(WasteAccumulator.class).runaways(),
                unsponsored(table),
                ledger.days().lostClusters(),
                audience.isAboutGroups() ? ledger.changedSponsors() : List.of());
        return new ReportData(
                audience,
                figures,
                ClusterRanking.byCluster(table),
                List.copyOf(recipients),
                names(table, recipients),
                adminFacts,
                storage,
                settings.get(HelpLinks.class));
    }

    /** If today's quotas cannot be read, the reports go out without them. */
    private Storage storage() {
        StorageSettings quotas = settings.get(StorageSettings.class);
        return audience.isAboutGroups() && Storage.isWanted(quotas)
                ? Storage.today(quotas, host.environment(), directory, warnings, "the reports")
                : Storage.NONE;
    }

    /** A former sponsor keeps their earlier months, even if no source knows them any longer. The receipts have their
     * address. A receipt does not prove that a NetID from an account's name is a person.
     */
    private Map<NetId, String> formerAddresses(Set<Party> readers) {
        Set<NetId> unknown = readers.stream()
                .flatMap(party -> party.asPerson().stream())
                .filter(netid -> !directory.isInAccountName(netid) && !directory.exists(netid))
                .collect(Collectors.toSet());
        Map<NetId, String> addresses = unknown.isEmpty()
                ? new HashMap<>()
                : Receipts.lastAddresses(request.basePath().receipts(), audience.type());
        addresses.keySet().retainAll(unknown);
        return addresses;
    }

    private Recipient recipient(
            Party party,
            OwnFigures figures,
            Function<NetId, List<CopyReader>> copiesOf,
            Map<NetId, String> formerAddresses) {
        if (!(party instanceof Party.Person person)) {
            return new Recipient(party, party.id(), Optional.empty(), false, false, List.of(), figures);
        }
        NetId netid = person.netid();
        String name = directory.nameOf(netid);
        Optional<Address> address = directory
                .addressOf(netid)
                .or(() -> Optional.ofNullable(formerAddresses.get(netid)).flatMap(Address::ifUsable))
                .map(found -> new Address(found.mailbox(), name));
        return new Recipient(
                party,
                name,
                address,
                directory.ranJobs(netid),
                settings.get(MailSettings.class)
                        .hasUnsubscribed(
                                audience.type(),
                                netid,
                                address.map(Address::mailbox).orElse("")),
                audience.isAboutGroups() ? copiesOf.apply(netid) : List.of(),
                figures);
    }

    private List<OwnedHardware.Owned> ownedBy(Party party) {
        return settings.get(OwnedHardware.class).all().stream()
                .filter(owned -> party.equals(Party.person(owned.sponsor())))
                .map(owned ->
                        owned.on(settings.clusters().name(settings.clusters().asInSlurm(owned.cluster()))))
                .toList();
    }

    private Map<NetId, String> names(UsageTable table, List<Recipient> recipients) {
        Map<NetId, String> names = new HashMap<>();
        Stream.concat(table.netids().stream(), recipients.stream().flatMap(each -> each.party().asPerson().stream()))
                .forEach(netid -> directory.knownName(netid).ifPresent(name -> names.put(netid, name)));
        return names;
    }

    /** If accounts are the only source of sponsors, a group without a person is what the site wants. */
    private List<NetId> unsponsored(UsageTable table) {
        boolean onlyAccounts = settings.get(PeopleSettings.class).onlyByAccount();
        return table.rows().stream()
                .filter(row -> row.sponsor()
                        .map(sponsor -> sponsor.isAccount() && !onlyAccounts)
                        .orElse(true))
                .map(UsageRow::netid)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
    }

    private static ShownAccounts shownTo(NetId sponsor, OwnFigures figures, Trend trend, Storage storage) {
        Stream<ShownAccounts.OnCluster> ofJobs = figures.rows().stream()
                .flatMap(row ->
                        row.accounts().stream().map(account -> new ShownAccounts.OnCluster(row.cluster(), account)));
        Stream<ShownAccounts.OnCluster> ofAllocations = figures.allocations().stream()
                .map(AllocationUse::allocation)
                .flatMap(each -> each.accounts().stream()
                        .map(account ->
                                new ShownAccounts.OnCluster(each.cluster().orElse(""), account)));
        return new ShownAccounts(
                Stream.concat(ofJobs, ofAllocations).distinct().toList(),
                trend.accountsOf(Party.person(sponsor)),
                !storage.projectsOf(sponsor).isEmpty());
    }
}
