package org.corehours.jobs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.corehours.ledger.Affiliations;
import org.corehours.ledger.Affiliations.Stretch;
import org.corehours.ledger.Member;
import org.corehours.ledger.PeopleToday;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.people.Directory;
import org.corehours.usage.Affiliation;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * Collects the facts that a CSV row needs to match the usage table, but that one run cannot give: the sponsor, the
 * spelling of the NetID, and whether billing is recorded. Its size grows with the number of people, not of runs.
 */
final class Census {

    private final Selection selection;
    private final CountingRules rules;
    private final Set<UsageKey> keys = new HashSet<>();
    private final Map<NetId, NetId> spellings = new HashMap<>();
    private final Map<UsageKey, List<Stretch>> sponsors = new HashMap<>();

    /** The names in {@code --sponsor} that belong to people. They never select an account of the same name. */
    private final Set<NetId> people = new HashSet<>();

    private final Map<Period, Map<Member, Affiliation>> affiliations = new HashMap<>();
    private boolean hasBilling;

    /** The part of a run that lies on some days, and the name of its sponsor then. */
    record Part(CountedRun counted, Period days, String sponsor) {}

    Census(Selection selection, CountingRules rules) {
        this.selection = selection;
        this.rules = rules;
    }

    void add(CountedRun counted) {
        NetId netid = counted.key().netid();
        // As in the usage table, the spelling that has a lower-case letter earliest is chosen.
        spellings.merge(netid, netid, BinaryOperator.maxBy(NetId.ORDER));
        hasBilling |= counted.run().billing() >= 0;
        if (selection.matchesUserAndAccount(counted.key())) {
            keys.add(counted.key());
        }
    }

    /** Finds the sponsors, as the reports do. Call this after the last run has been added. */
    void lookUpIn(Directory directory, RecordedSponsors recorded) {
        directory.recall(recorded, true);
        directory.addUsers(keys.stream()
                .map(key -> spelling(key.netid()))
                .distinct()
                .sorted(NetId.ORDER)
                .toList());

        Affiliations rule = new Affiliations(
                PeopleToday.withSponsorsOf(keys, directory), recorded, rules.period(), origin -> false);
        for (UsageKey key : keys) {
            sponsors.put(key, rule.stretchesOf(key));
            rules.period()
                    .halfMonths()
                    .forEach(half -> affiliations
                            .computeIfAbsent(half, absent -> new HashMap<>())
                            .put(Member.of(key), rule.of(half, key)));
        }
        List<NetId> named = selection.sponsors().stream().map(NetId::of).toList();
        directory.lookUp(named);
        named.stream()
                .filter(netid -> directory.exists(netid) || spellings.containsKey(netid))
                .forEach(people::add);
        sponsors.values().stream()
                .flatMap(List::stream)
                .forEach(stretch -> stretch.sponsor().flatMap(Party::asPerson).ifPresent(people::add));
    }

    /** Hands over the run with its sponsor's name, if it is selected. A run that goes on under a new sponsor is cut in two. */
    void select(CountedRun counted, Consumer<Part> selected) {
        if (!selection.matchesUserAndAccount(counted.key())) {
            return;
        }
        List<Stretch> stretches =
                sponsors.getOrDefault(counted.key(), List.of(new Stretch(rules.period(), Optional.empty())));
        for (Stretch stretch : stretches) {
            Optional<CountedRun> part =
                    stretches.size() == 1 ? Optional.of(counted) : counted.within(stretch.days(), rules);
            if (isSelected(stretch.sponsor())) {
                part.ifPresent(run -> selected.accept(new Part(
                        run, stretch.days(), stretch.sponsor().map(this::nameOf).orElse(""))));
            }
        }
    }

    private boolean isSelected(Optional<Party> sponsor) {
        return selection.matchesSponsor(
                sponsor.filter(party -> !party.isAccount() || !people.contains(NetId.of(party.id())))
                        .map(Party::id)
                        .orElse(""));
    }

    private String nameOf(Party sponsor) {
        return sponsor.asPerson().map(netid -> spelling(netid).toString()).orElse(sponsor.id());
    }

    Affiliation affiliationOf(Period half, UsageKey key) {
        return affiliations.getOrDefault(half, Map.of()).getOrDefault(Member.of(key), Affiliation.NONE);
    }

    NetId spelling(NetId netid) {
        return spellings.getOrDefault(netid, netid);
    }

    /** Slurm leaves out a billing below 1, so billing counts as recorded if at least one run states it. */
    boolean hasBilling() {
        return hasBilling;
    }
}
