package org.corehours.people;

import static org.corehours.people.Listing.some;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.host.Warnings;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Finds the people who coordinate an account together with its sponsor, and may read all of that sponsor's report. */
record CoSponsors(TreeSponsors slurm, Warnings warnings) {

    /** {@code keys} and {@code allocationAccounts} are the keys and accounts that the sponsor's report shows. */
    List<NetId> of(NetId sponsor, List<UsageKey> keys, List<String> allocationAccounts) {
        List<String> shown = Stream.concat(keys.stream().map(UsageKey::account), allocationAccounts.stream())
                .distinct()
                .toList();
        return keys.stream()
                .map(key -> slurm.coordinatorsInCharge(key.cluster(), key.account()))
                .filter(coordinators -> coordinators.contains(sponsor))
                .flatMap(List::stream)
                .distinct()
                .filter(other -> !other.equals(sponsor) && mayRead(other, sponsor, shown))
                .sorted(Comparator.comparing(NetId::inLowerCase, NetId.ORDER))
                .toList();
    }

    private boolean mayRead(NetId other, NetId sponsor, List<String> accounts) {
        List<String> foreign = accounts.stream()
                .filter(account -> !slurm.tree().get().coordinatesAtOrAbove(other, account))
                .map(account -> account.isEmpty() ? "no account" : account)
                .distinct()
                .sorted()
                .toList();
        if (!foreign.isEmpty()) {
            warnings.add(other + " gets no copy of the report for " + sponsor + ", since it also shows use under "
                    + some(foreign) + ", which " + other + " does not coordinate; mail.copies can send one anyway");
        }
        return foreign.isEmpty();
    }
}
