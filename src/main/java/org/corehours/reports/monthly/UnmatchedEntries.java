package org.corehours.reports.monthly;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.mail.MailSettings;
import org.corehours.people.Directory;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** Finds the entries in {@code mail.copies} and the lists of unsubscribed people that may be misspelt, and so do nothing. */
public record UnmatchedEntries(MailSettings mail, Directory directory, RecordedSponsors lastYear) {
    public List<String> unmatched(Audience audience, List<UsageKey> keys) {
        return Stream.concat(
                        unknownReaders(audience.type(), keys).stream(),
                        audience.isAboutGroups() ? unknownSponsors(keys).stream() : Stream.empty())
                .toList();
    }

    private List<String> unknownSponsors(List<UsageKey> keys) {
        Set<NetId> entries = new LinkedHashSet<>(mail.copies().keySet());
        removeKnown(entries, () -> keys.stream().flatMap(key -> people(key.netid(), directory.sponsorOf(key))));
        removeKnown(entries, this::peopleOfTheLastYear);
        directory.lookUp(entries);
        entries.removeIf(entry -> directory.knownName(entry).isPresent());
        return entries.stream()
                .map(entry ->
                        "mail.copies has an entry for " + entry + ", who sponsors nobody with jobs; is it spelt right?")
                .toList();
    }

    /** The people of the last year count as known, even if they have no jobs now. */
    private Stream<NetId> peopleOfTheLastYear() {
        return Stream.concat(lastYear.users(), lastYear.sponsors().stream());
    }

    private List<String> unknownReaders(MailingType type, List<UsageKey> keys) {
        Set<NetId> entries = new LinkedHashSet<>(mail.unsubscribedFrom(type));
        mail.copies().values().stream()
                .flatMap(List::stream)
                .map(MailSettings.Copy::id)
                .forEach(entries::remove);
        removeKnown(entries, () -> keys.stream().flatMap(key -> people(key.netid(), directory.sponsorOf(key))));
        removeKnown(entries, this::peopleOfTheLastYear);
        List<NetId> names = entries.stream()
                .map(entry -> NetId.of(entry.toString().replaceFirst("@.*", "")))
                .toList();
        directory.lookUp(names);
        removeKnown(
                entries,
                () -> names.stream()
                        .filter(name -> directory.knownName(name).isPresent()
                                || directory.addressOf(name).isPresent()));
        return entries.stream()
                .map(entry -> "mail.unsubscribed-" + type + " lists " + entry
                        + ", which matches nobody who is known; is it spelt right?")
                .toList();
    }

    private static Stream<NetId> people(NetId user, Optional<Party> sponsor) {
        return Stream.concat(Stream.of(user), sponsor.flatMap(Party::asPerson).stream());
    }

    private void removeKnown(Set<NetId> entries, Supplier<Stream<NetId>> known) {
        if (entries.isEmpty()) {
            return;
        }
        Set<NetId> people = known.get().collect(Collectors.toSet());
        entries.removeAll(people);
        if (entries.stream().anyMatch(entry -> entry.toString().contains("@"))) {
            directory.lookUp(people);
            people.forEach(
                    netid -> directory.likelyMailboxOf(netid).map(NetId::of).ifPresent(entries::remove));
        }
    }
}
