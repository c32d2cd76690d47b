package org.corehours.report.data;

import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.archive.History;
import org.corehours.people.Directory;
import org.corehours.settings.MailSettings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.UsageKey;

/** Finds the entries in {@code mail.copies} and the lists of unsubscribed people that may be misspelt, and so do nothing. */
public record UnmatchedEntries(MailSettings mail, Directory directory, History history) {
    public List<String> unmatched(ReportType type, List<UsageKey> keys, LocalDate today) {
        return Stream.concat(
                        unknownReaders(type, keys, today).stream(),
                        type == ReportType.SPONSORS ? unknownSponsors(keys, today).stream() : Stream.empty())
                .toList();
    }

    private List<String> unknownSponsors(List<UsageKey> keys, LocalDate today) {
        Set<NetId> entries = new LinkedHashSet<>(mail.copies().keySet());
        removeKnown(entries, () -> keys.stream().flatMap(key -> people(key.netid(), directory.sponsorOf(key))));
        removeKnown(entries, () -> peopleOfTheLastYear(today));
        directory.lookUp(entries);
        entries.removeIf(entry -> directory.knownName(entry).isPresent());
        return entries.stream()
                .map(entry ->
                        "mail.copies has an entry for " + entry + ", who sponsors nobody with jobs; is it spelt right?")
                .toList();
    }

    /** People in the last year's history count as known, even if they have no jobs now. */
    private Stream<NetId> peopleOfTheLastYear(LocalDate today) {
        return new Period(today.minusYears(1), today)
                .halfMonths().stream()
                        .flatMap(half -> history.read(half).half().rows().stream())
                        .flatMap(row -> people(row.key().netid(), row.sponsor()));
    }

    private List<String> unknownReaders(ReportType type, List<UsageKey> keys, LocalDate today) {
        Set<NetId> entries = new LinkedHashSet<>(mail.unsubscribedFrom(type));
        mail.copies().values().stream()
                .flatMap(List::stream)
                .map(MailSettings.Copy::id)
                .forEach(entries::remove);
        removeKnown(entries, () -> keys.stream().flatMap(key -> people(key.netid(), directory.sponsorOf(key))));
        removeKnown(entries, () -> peopleOfTheLastYear(today));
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
