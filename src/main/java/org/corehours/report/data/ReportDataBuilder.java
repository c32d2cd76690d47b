package org.corehours.report.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.findings.Finding;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Trend;
import org.corehours.people.Directory;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.storage.Storage;
import org.corehours.usage.ClusterRanking;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/**
 * Cuts a period's figures into one report for each recipient. After that, nothing needs the directory or the settings.
 */
public record ReportDataBuilder(
        Audience audience, Settings settings, Directory directory, Archive archive, Warnings warnings) {
    /**
     * In a correction, {@code earlierReaders} holds the readers who received a report with hours in it, and their
     * addresses.
     */
    public ReportData build(
            Ledger ledger,
            ExportTotals totals,
            PeriodFigures figures,
            Storage storage,
            Map<NetId, EarlierReaders> earlierReaders) {
        UsageTable table = figures.table();
        List<UsageKey> keys = totals.usage().keys();
        Trend trend = new Trend(ledger, settings.site().monthsOf(audience.type()), audience);
        FindingsReview findings = new FindingsReview(audience, totals, ledger.roster(), archive, warnings);
        Map<Party, List<Finding>> found = findings.byReader();
        Map<Party, List<ModelRow>> models = audience.group(figures.models(), ModelRow::netid, ModelRow::sponsor);
        Map<Party, List<Charge>> charges = audience.group(
                figures.charges().orElse(List.of()), line -> line.key().netid(), Charge::sponsor);
        AllocationShares allocations =
                new AllocationShares(figures.allocations().orElse(List.of()), ledger.lineage(), directory);
        Map<Party, List<AllocationUse>> sponsored = allocations.bySponsor();
        CopyList copies = new CopyList(settings.mail(), directory, keys, warnings);
        List<Recipient> recipients = new ArrayList<>();
        table.by(audience)
                .forEach((party, rows) -> recipients.add(recipient(
                        party,
                        new OwnFigures(
                                rows,
                                found.getOrDefault(party, List.of()),
                                trend.of(party),
                                ownedBy(party),
                                models.getOrDefault(party, List.of()),
                                charges.getOrDefault(party, List.of()),
                                audience.isAboutGroups()
                                        ? sponsored.getOrDefault(party, List.of())
                                        : allocations.usedBy(rows)),
                        copies)));
        recipients.addAll(withoutHours(earlierReaders, recipients, copies));
        new UnmatchedEntries(settings.mail(), directory, archive.history())
                .unmatched(audience.type(), keys, figures.dates().today())
                .forEach(warnings::add);
        AdminFacts adminFacts = new AdminFacts(
                totals.statistics(),
                findings.all(),
                totals.waste().runaways(),
                unsponsored(table),
                ledger.historyUpdate(audience.type()).lostClusters());
        return new ReportData(
                audience,
                figures,
                ClusterRanking.byCluster(table),
                List.copyOf(recipients),
                names(table, recipients),
                adminFacts,
                storage);
    }

    private Recipient recipient(Party party, OwnFigures figures, CopyList copies) {
        if (!(party instanceof Party.Person person)) {
            return new Recipient(party, party.id(), Optional.empty(), false, false, List.of(), figures);
        }
        NetId netid = person.netid();
        String name = directory.nameOf(netid);
        Optional<Address> address = directory.addressOf(netid).map(found -> new Address(found.mailbox(), name));
        return new Recipient(
                party,
                name,
                address,
                directory.ranJobs(netid),
                settings.mail()
                        .hasUnsubscribed(
                                audience.type(),
                                netid,
                                address.map(Address::mailbox).orElse("")),
                audience.isAboutGroups() ? copies.of(netid, figures.allocations()) : List.of(),
                figures);
    }

    private List<Recipient> withoutHours(
            Map<NetId, EarlierReaders> earlierReaders, List<Recipient> withHours, CopyList copies) {
        Set<NetId> left = new HashSet<>(earlierReaders.keySet());
        withHours.forEach(recipient -> recipient.party().asPerson().ifPresent(left::remove));
        directory.lookUp(left);
        return left.stream()
                .sorted(NetId.ORDER)
                .map(netid -> recipient(Party.person(netid), OwnFigures.NONE, copies)
                        .alsoTo(requireNonNull(earlierReaders.get(netid))))
                .toList();
    }

    private List<Settings.Owned> ownedBy(Party party) {
        return settings.owned().stream()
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
        boolean onlyAccounts = settings.people().onlyByAccount();
        return table.rows().stream()
                .filter(row -> row.sponsor()
                        .map(sponsor -> sponsor.isAccount() && !onlyAccounts)
                        .orElse(true))
                .map(UsageRow::netid)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
    }
}
