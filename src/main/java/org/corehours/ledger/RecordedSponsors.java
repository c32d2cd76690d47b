package org.corehours.ledger;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.people.EarlierSponsors;
import org.corehours.records.store.Forgotten;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Affiliation;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/** The sponsors that are on record, by half month. Both the 1st and the 15th begin a period, so a month would be too coarse. */
public record RecordedSponsors(Map<Period, HalfSponsors> halves, Forgotten forgotten) implements EarlierSponsors {
    public static final RecordedSponsors NONE = new RecordedSponsors(Map.of(), Forgotten.NOBODY);

    public HalfSponsors in(Period half) {
        return halves.getOrDefault(half, HalfSponsors.NONE);
    }

    /** The site's files may still name a sponsor who has been forgotten. That must not bring the name back to earlier half months. */
    public Party asIn(Period half, Party sponsor) {
        return sponsor.asPerson()
                .map(netid -> Party.person(forgotten.at(netid, RunTimes.startOf(half.first()))))
                .orElse(sponsor);
    }

    /** Oldest first. */
    public List<HalfSponsors> inOrder() {
        return halves.keySet().stream()
                .sorted(Comparator.comparing(Period::first))
                .map(this::in)
                .toList();
    }

    /** The record of this half month, or else that of the other half of its calendar month. */
    Affiliation of(Period half, UsageKey key) {
        Affiliation own = in(half).of(key);
        if (own.isSponsored() || halves.isEmpty()) {
            return own;
        }
        Period other = Period.halfMonthOf(
                half.first().getDayOfMonth() == 1
                        ? half.dayAfter()
                        : half.first().minusDays(1));
        Affiliation beside = in(other).of(key);
        return beside.isSponsored() || own.equals(Affiliation.NONE) ? beside : own;
    }

    /** Whether a sponsors job or a bill has given this key a sponsor, so that a look back needs no directory for it. */
    boolean isSettled(Period half, UsageKey key) {
        return in(half).origin().isSettled() && of(half, key).isSponsored();
    }

    public boolean isBySponsorsJob(Period half, UsageKey key) {
        return in(half).origin().bySponsorsJob() && of(half, key).isSponsored();
    }

    @Override
    public List<Map<String, Set<NetId>>> byAccount() {
        return halves.keySet().stream()
                .sorted(Comparator.comparing(Period::first).reversed())
                .map(this::in)
                .map(half -> half.members().entrySet().stream()
                        .collect(Collectors.groupingBy(
                                member -> member.getKey().account(),
                                Collectors.flatMapping(
                                        member -> member.getValue().sponsor().flatMap(Party::asPerson).stream(),
                                        Collectors.toSet()))))
                .toList();
    }

    @Override
    public Set<NetId> sponsors() {
        return halves.values().stream()
                .flatMap(half -> half.members().values().stream())
                .flatMap(affiliation -> affiliation.sponsor().flatMap(Party::asPerson).stream())
                .collect(Collectors.toSet());
    }

    /** Everyone who is on record as having run a job. */
    public Stream<NetId> users() {
        return halves.values().stream()
                .flatMap(half -> half.members().keySet().stream())
                .map(Member::netid);
    }

    /** Gives the seconds of the period at which a key's sponsor may change, whatever the directory says today. */
    public Function<UsageKey, long[]> possibleChanges(CountingRules rules, Predicate<Origin> isOpen) {
        List<Period> ofPeriod = rules.period().halfMonths();
        return key -> IntStream.range(1, ofPeriod.size())
                .filter(at ->
                        !basisOf(ofPeriod.get(at), key, isOpen).equals(basisOf(ofPeriod.get(at - 1), key, isOpen)))
                .mapToLong(at -> ofPeriod.get(at).startSecond(rules.zone()))
                .toArray();
    }

    /** All that a key's sponsor in a half month depends on, besides today's sponsor. */
    private record Basis(Optional<Party> onRecord, boolean isSettled) {}

    private Basis basisOf(Period half, UsageKey key, Predicate<Origin> isOpen) {
        Affiliation onRecord = of(half, key);
        return onRecord.isSponsored()
                ? new Basis(onRecord.sponsor(), isSettled(half, key) && !isOpen.test(in(half).origin()))
                : new Basis(Optional.empty(), false);
    }
}
