package org.corehours.publish;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.balance.Balance;
import org.corehours.billing.Allocation;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Ledger;
import org.corehours.slurm.AccountListing.Association;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Finds whom each allocation concerns: those who may run under it, those who have run under it, and its sponsors. */
public final class Members {
    /** An account's name is in lower case. */
    private record Place(String cluster, String account) {}

    private final Map<Place, Set<NetId>> users = new HashMap<>();
    private final Map<Place, Set<String>> children = new HashMap<>();
    private final Set<String> clusters = new HashSet<>();
    private final boolean ledgerHasTree;

    /**
     * The list of associations is empty if Slurm was not asked.
     *
     * @param ledgerHasTree whether an allocation from the file counts the use of the accounts below its own
     */
    public Members(List<Association> associations, ClusterRules names, Ledger ledger, boolean ledgerHasTree) {
        this.ledgerHasTree = ledgerHasTree;
        for (Association row : associations) {
            String cluster = names.name(row.cluster());
            if (row.user().isEmpty()) {
                at(children, cluster, row.parent()).add(row.account());
            } else {
                at(users, cluster, row.account()).add(NetId.of(row.user()));
            }
        }
        Set<Place> listed = associations.stream()
                .map(row -> new Place(names.name(row.cluster()), row.account()))
                .collect(Collectors.toSet());
        ledger.record().stream().flatMap(HalfMonth::unsortedRows).forEach(row -> {
            UsageKey key = row.key();
            at(users, key.cluster(), key.account()).add(key.netid());
            // An account that Slurm still lists has its present place in the tree, and not one from the record.
            if (!listed.contains(new Place(key.cluster(), lower(key.account())))) {
                row.affiliation()
                        .ancestors()
                        .forEach(above -> at(children, key.cluster(), above).add(lower(key.account())));
            }
        });
    }

    private <T> Set<T> at(Map<Place, Set<T>> sets, String cluster, String account) {
        clusters.add(cluster);
        return sets.computeIfAbsent(new Place(cluster, lower(account)), absent -> new HashSet<>());
    }

    public Balance.Scope of(Allocation allocation, Collection<NetId> sponsors) {
        Set<String> accounts =
                allocation.accounts().stream().map(Members::lower).collect(Collectors.toCollection(HashSet::new));
        // The set keeps the first spelling of a name. Slurm's must win, because Open OnDemand compares letter case.
        Set<NetId> members = new HashSet<>();
        for (String cluster : clusters.stream().filter(allocation::isOn).toList()) {
            Set<String> counted = countedOn(cluster, allocation);
            accounts.addAll(counted);
            counted.stream()
                    .flatMap(account -> users.getOrDefault(new Place(cluster, account), Set.of()).stream())
                    .filter(allocation::isOpenTo)
                    .forEach(members::add);
        }
        members.addAll(allocation.users());
        members.addAll(sponsors);
        members.remove(NetId.UNKNOWN);
        return new Balance.Scope(accounts, members);
    }

    private Set<String> countedOn(String cluster, Allocation allocation) {
        boolean withThoseBelow = allocation.isFromFile() ? ledgerHasTree : !allocation.isOfQos();
        Set<String> counted = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(allocation.accounts());
        while (!waiting.isEmpty()) {
            String account = lower(waiting.remove());
            if (counted.add(account) && withThoseBelow) {
                waiting.addAll(children.getOrDefault(new Place(cluster, account), Set.of()));
            }
        }
        return counted;
    }

    private static String lower(String account) {
        return account.toLowerCase(Locale.ROOT);
    }
}
