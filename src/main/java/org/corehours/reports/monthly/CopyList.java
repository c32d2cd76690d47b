package org.corehours.reports.monthly;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.corehours.mail.CopyReader;
import org.corehours.mail.MailSettings;
import org.corehours.people.Directory;
import org.corehours.people.ShownAccounts;
import org.corehours.platform.Warnings;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/** Finds the people who get copies of each sponsor's report. */
public record CopyList(MailSettings mail, Directory directory, Warnings warnings) {
    /**
     * Returns each address once. It leaves out the sponsor's own address, and those of people who have unsubscribed.
     */
    public List<CopyReader> of(NetId sponsor, ShownAccounts shown) {
        List<MailSettings.Copy> listed = mail.copies().getOrDefault(sponsor, List.of());

        List<NetId> people = Stream.concat(
                        listed.stream().flatMap(copy -> copy.netid().stream()),
                        directory.coSponsorsOf(sponsor, shown).stream())
                .filter(netid -> !mail.unsubscribedSponsors().contains(netid))
                .toList();
        if (people.isEmpty() && listed.isEmpty()) {
            return List.of();
        }
        directory.lookUp(people);
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        directory.addressOf(sponsor).map(Address::mailbox).ifPresent(taken::add);
        taken.addAll(unsubscribedAddresses());
        List<CopyReader> readers = new ArrayList<>();
        Stream.concat(
                        people.stream().flatMap(netid -> reader(netid, sponsor).stream()),
                        listed.stream()
                                .flatMap(copy ->
                                        copy
                                                .address()
                                                .map(address -> new CopyReader(address, copy.id(), true))
                                                .stream()))
                .forEach(reader -> {
                    if (taken.add(reader.address().mailbox())) {
                        readers.add(reader);
                    }
                });
        return readers;
    }

    private List<String> unsubscribedAddresses() {
        List<NetId> people = mail.unsubscribedSponsors().stream()
                .filter(entry -> !entry.toString().contains("@"))
                .toList();
        directory.lookUp(people);
        return people.stream()
                .flatMap(netid -> directory.likelyMailboxOf(netid).stream())
                .toList();
    }

    private Optional<CopyReader> reader(NetId netid, NetId sponsor) {
        Optional<Address> address = directory.addressOf(netid);
        if (address.isEmpty()) {
            warnings.add(netid + " has no address, and so gets no copy of the report for " + sponsor);
        }
        return address.map(found -> new CopyReader(
                new Address(found.mailbox(), directory.nameOf(netid)), netid, mail.listsCopy(sponsor, netid)));
    }
}
