package org.corehours.alerts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationShares;
import org.corehours.mail.MailSettings;
import org.corehours.people.Directory;
import org.corehours.people.ShownAccounts;
import org.corehours.platform.Warnings;
import org.corehours.reports.monthly.CopyList;
import org.corehours.settings.Address;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** Decides who gets each alert, and joins the alerts of each mailbox into one message. */
final class Readers {
    private static final int MOST_FINDINGS = 3;

    private final MailSettings mail;
    private final Directory directory;
    private final AlertMemory memory;
    private final Warnings warnings;
    private final SortedMap<String, Reader> byMailbox = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final SortedSet<String> withoutSponsor = new TreeSet<>();

    Readers(MailSettings mail, Directory directory, AlertMemory memory, Warnings warnings) {
        this.mail = mail;
        this.directory = directory;
        this.memory = memory;
        this.warnings = warnings;
    }

    /** Whether some reader may still need this alert. */
    boolean isOpen(Alert alert) {
        return memory.isOpen(alert.mark());
    }

    List<Reader> of(List<Alert> alerts, RecentUse recent) {
        for (Alert alert : alerts) {
            if (alert instanceof Alert.OfAllocation about) {
                addSponsors(about);
            } else if (alert instanceof Alert.Full full) {
                directory.lookUp(full.fileset().holders().stream()
                        .flatMap(holder -> holder.netid().stream())
                        .toList());
                add(full.sponsor(), MailingType.SPONSORS, new Reader.Item(alert, true));
            }
        }
        // Users come second, so that a sponsor who is also a user has the alert in the sponsor's form.
        Map<NetId, Integer> findings = new HashMap<>();
        for (Alert alert : alerts) {
            if (alert instanceof Alert.Level level && level.concernsUsers()) {
                recent.of(level.live())
                        .forEach(user -> add(user.getKey(), MailingType.USERS, new Reader.Item(alert, false)));
            } else if (alert instanceof Alert.Waste waste
                    && findings.merge(waste.finding().netid(), 1, Integer::sum) <= MOST_FINDINGS) {
                add(waste.finding().netid(), MailingType.USERS, new Reader.Item(alert, false));
            }
        }
        if (!withoutSponsor.isEmpty()) {
            warnings.add("no sponsor can be told about the allocations of " + String.join(", ", withoutSponsor)
                    + "; give those accounts a sponsor, or name one in allocations.file");
        }
        return List.copyOf(byMailbox.values());
    }

    private void addSponsors(Alert.OfAllocation alert) {
        Allocation allocation = alert.live().allocation();
        Set<Party> owners = AllocationShares.ownersOf(allocation, directory);
        List<NetId> sponsors = owners.stream()
                .sorted()
                .flatMap(owner -> owner.asPerson().stream())
                .toList();
        if (sponsors.stream().allMatch(NetId::isPseudonym)) {
            withoutSponsor.addAll(allocation.accounts());
        }
        directory.lookUp(sponsors);
        Reader.Item item = new Reader.Item(alert, owners.size() == 1);
        ShownAccounts shown = new ShownAccounts(
                allocation.accounts().stream()
                        .map(account ->
                                new ShownAccounts.OnCluster(allocation.cluster().orElse(""), account))
                        .toList(),
                Set.of(),
                false);
        for (NetId sponsor : sponsors) {
            add(sponsor, MailingType.SPONSORS, item);
            new CopyList(mail, directory, warnings)
                    .of(sponsor, shown)
                    .forEach(copy -> add(copy.netid(), Optional.of(copy.address()), item));
        }
    }

    /** {@code role} says which list of unsubscribed people applies. */
    private void add(NetId person, MailingType role, Reader.Item item) {
        directory.lookUp(List.of(person));
        Optional<Address> address = directory
                .addressOf(person)
                .map(found ->
                        new Address(found.mailbox(), directory.knownName(person).orElse(found.name())));
        if (!person.isPseudonym()
                && !mail.hasUnsubscribed(
                        role, person, address.map(Address::mailbox).orElse(""))) {
            add(person, address, item);
        }
    }

    private void add(NetId id, Optional<Address> address, Reader.Item item) {
        String mailbox = address.map(Address::mailbox).orElse(id.toString());
        Reader reader = byMailbox.getOrDefault(mailbox, new Reader(id, address, new ArrayList<>()));
        boolean isDue = item.alert() instanceof Alert.Waste
                || memory.isDue(item.alert().mark(), id, address)
                || memory.isDue(item.alert().mark(), reader.id(), address);
        if (isDue
                && reader.items().stream()
                        .noneMatch(other ->
                                other.alert().mark().equals(item.alert().mark()))) {
            reader.items().add(item);
            byMailbox.put(mailbox, reader);
        }
    }
}
