package org.corehours.alerts;

import java.time.LocalDate;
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
import org.apache.commons.lang3.ObjectUtils;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.Balance;
import org.corehours.allocations.LiveAllocation;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Ledger;
import org.corehours.slurm.AccountListing.Association;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/**
 * Finds whom each allocation concerns: those who may run under it, those who have run under it, and its sponsors. A QOS that only a
 * partition names has no members, because no association allows it.
 */
final class Members {
    /** An account's name is in lower case. */
    private record Place(String cluster, String account) {}

    /** For each user, the last day of the latest half month with a run. An association lasts for ever. */
    private final Map<Place, Map<NetId, LocalDate>> users = new HashMap<>();

    private final Map<Place, Set<String>> children = new HashMap<>();
    private final Set<String> clusters = new HashSet<>();

    private final LocalDate firstRecentDay;

    /** The list of associations is empty if Slurm was not asked. */
    Members(List<Association> associations, ClusterRules names, Ledger ledger) {
        this.firstRecentDay = AccountHours.daysOf(ledger).first();
        for (Association row : associations) {
            String cluster = names.name(row.cluster());
            if (row.user().isEmpty()) {
                addChild(cluster, row.parent(), row.account());
            } else {
                addUser(cluster, row.account(), NetId.of(row.user()), LocalDate.MAX);
            }
        }
        Set<Place> listed = associations.stream()
                .map(row -> new Place(names.name(row.cluster()), row.account()))
                .collect(Collectors.toSet());
        for (HalfMonth half : ledger.record()) {
            half.unsortedRows().forEach(row -> {
                UsageKey key = row.key();
                addUser(key.cluster(), key.account(), key.netid(), half.days().last());
                // An account that Slurm still lists has its present place in the tree, and not one from the record.
                if (!listed.contains(new Place(key.cluster(), lower(key.account())))) {
                    row.affiliation().ancestors().forEach(above -> addChild(key.cluster(), above, key.account()));
                }
            });
        }
    }

    private void addUser(String cluster, String account, NetId user, LocalDate until) {
        users.computeIfAbsent(place(cluster, account), absent -> new HashMap<>())
                .merge(user, until, ObjectUtils::max);
    }

    private void addChild(String cluster, String parent, String account) {
        children.computeIfAbsent(place(cluster, parent), absent -> new HashSet<>())
                .add(lower(account));
    }

    private Place place(String cluster, String account) {
        clusters.add(cluster);
        return new Place(cluster, lower(account));
    }

    Balance.Scope of(LiveAllocation live, Collection<NetId> sponsors) {
        Allocation allocation = live.allocation();
        LocalDate since = live.firstDay().filter(firstRecentDay::isAfter).orElse(firstRecentDay);
        Set<String> accounts =
                live.counted().stream().map(Members::lower).collect(Collectors.toCollection(HashSet::new));
        // The set keeps the first spelling of a name. Slurm's must win, because Open OnDemand compares letter case.
        Set<NetId> members = new HashSet<>();
        for (String cluster : clusters.stream().filter(allocation::isOn).toList()) {
            Set<String> counted = countedOn(cluster, live);
            accounts.addAll(counted);
            counted.stream()
                    .flatMap(account -> users.getOrDefault(new Place(cluster, account), Map.of()).entrySet().stream())
                    .filter(user -> !user.getValue().isBefore(since))
                    .map(Map.Entry::getKey)
                    .filter(allocation::isOpenTo)
                    .forEach(members::add);
        }
        members.addAll(allocation.users());
        members.addAll(sponsors);
        members.remove(NetId.UNKNOWN);
        return new Balance.Scope(accounts, members);
    }

    /** A limit in Slurm lists the accounts below its own already. */
    private Set<String> countedOn(String cluster, LiveAllocation live) {
        boolean withThoseBelow = live.allocation().isFromFile();
        Set<String> counted = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(live.counted());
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
