package org.corehours.listing;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.corehours.people.Directory;
import org.corehours.usage.CountedRun;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * Collects the facts that a CSV row needs to match the usage table, but that one run cannot give: the sponsor, the
 * spelling of the NetID, and whether billing is recorded. Its size grows with the number of people, not of runs.
 */
final class Census {
    private final Selection selection;
    private final Set<UsageKey> keys = new HashSet<>();
    private final Map<NetId, NetId> spellings = new HashMap<>();
    private final Map<UsageKey, String> sponsors = new HashMap<>();
    private boolean hasBilling;

    Census(Selection selection) {
        this.selection = selection;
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

    /** Looks up the sponsors. Call this after the last run has been added. */
    void lookUpIn(Directory directory) {
        directory.addUsers(keys.stream()
                .map(key -> spelling(key.netid()))
                .distinct()
                .sorted(NetId.ORDER)
                .toList());
        keys.forEach(key ->
                sponsors.put(key, directory.sponsorOf(key).map(this::nameOf).orElse("")));
    }

    private String nameOf(Party sponsor) {
        return sponsor.asPerson().map(netid -> spelling(netid).toString()).orElse(sponsor.id());
    }

    boolean hasSelectedRuns() {
        return keys.stream().anyMatch(key -> selection.includes(key, this::sponsorOf));
    }

    /** Returns an empty string if the key has no sponsor. */
    String sponsorOf(UsageKey key) {
        return sponsors.getOrDefault(key, "");
    }

    NetId spelling(NetId netid) {
        return spellings.getOrDefault(netid, netid);
    }

    /** Slurm leaves out a billing below 1, so billing counts as recorded if at least one run states it. */
    boolean hasBilling() {
        return hasBilling;
    }
}
