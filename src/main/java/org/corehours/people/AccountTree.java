package org.corehours.people;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.slurm.AccountListing;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;

/** Slurm's accounts. Each cluster has its own tree, and an account's coordinators apply to all clusters. */
public final class AccountTree {
    public static final String ROOT = "root";

    private final ClusterRules clusters;

    /** The path from each account up to root, by account and then by Slurm's name for the cluster. */
    private final Map<String, Map<String, List<String>>> paths = new HashMap<>();

    private final Map<String, List<NetId>> listedCoordinators = new HashMap<>();
    private final Set<String> withChildren = new HashSet<>();

    /** Refuses an incomplete listing, because it would give some labs' jobs to the sponsor of a higher account. */
    AccountTree(AccountListing listing, ClusterRules clusters) {
        this.clusters = clusters;
        listing.accounts()
                .forEach(account -> listedCoordinators.put(
                        account.name(),
                        account.coordinators().stream().map(NetId::of).toList()));
        Map<String, Map<String, String>> parents = new HashMap<>();
        listing.placements()
                .forEach(place -> parents.computeIfAbsent(place.cluster(), absent -> new HashMap<>())
                        .put(place.account(), place.parent()));
        parents.values().forEach(tree -> withChildren.addAll(tree.values()));
        if (parents.isEmpty()) {
            throw hidden("any account");
        }
        parents.forEach((cluster, tree) -> tree.keySet()
                .forEach(account -> paths.computeIfAbsent(account, absent -> new TreeMap<>())
                        .put(cluster, climb(cluster, tree, account))));
    }

    private List<String> climb(String cluster, Map<String, String> parents, String start) {
        List<String> path = new ArrayList<>();
        String account = start;
        while (!account.equals(ROOT)) {
            String parent = parents.getOrDefault(account, "");
            if (parent.isEmpty() || path.contains(account)) {
                throw hidden("the way from the account " + start + " up to root on " + cluster);
            }
            if (!listedCoordinators.containsKey(account)) {
                throw hidden("the coordinators of the account " + account);
            }
            path.add(account);
            account = parent;
        }
        path.add(ROOT);
        return List.copyOf(path);
    }

    private static Failure hidden(String what) {
        return Failure.failed("sacctmgr does not show " + what + "; if slurmdbd's PrivateData hides accounts or users,"
                + " an administrator can run: sacctmgr modify user " + System.getProperty("user.name")
                + " set AdminLevel=Operator");
    }

    Set<String> names() {
        return paths.keySet();
    }

    boolean isParent(String account) {
        return withChildren.contains(lower(account));
    }

    boolean has(String account) {
        return paths.containsKey(lower(account));
    }

    /** Returns the account as it was given, and then the accounts that are certain to be above it, nearest first. */
    List<String> lineage(String cluster, String account) {
        List<List<String>> possible = possiblePaths(cluster, account);
        Stream<String> above = possible.stream()
                .limit(1)
                .flatMap(path -> path.stream().skip(1))
                .filter(ancestor -> possible.stream().allMatch(path -> path.contains(ancestor)));
        return Stream.concat(Stream.of(account), above).toList();
    }

    /** Returns the account directly below root on this account's path, which may be the account itself. */
    Optional<String> topLevel(String cluster, String account) {
        List<String> tops = possiblePaths(cluster, account).stream()
                .filter(path -> path.size() > 1)
                .map(path -> path.get(path.size() - 2))
                .distinct()
                .toList();
        return tops.size() == 1 ? Optional.of(tops.get(0)) : Optional.empty();
    }

    /**
     * Returns the account's paths in the trees of the cluster and its aliases. If those trees lack the account, it
     * returns the paths in all trees.
     */
    private List<List<String>> possiblePaths(String cluster, String account) {
        Map<String, List<String>> byCluster = paths.getOrDefault(lower(account), Map.of());
        List<List<String>> own = Stream.concat(
                        Stream.of(cluster), clusters.of(clusters.name(cluster)).aliases().stream())
                .flatMap(name -> Stream.ofNullable(byCluster.get(lower(name))))
                .toList();
        return own.isEmpty() ? List.copyOf(byCluster.values()) : own;
    }

    /**
     * Returns the coordinators who do not also coordinate a higher account, in order of name. In Slurm's listing,
     * someone who coordinates both cannot be told from someone who only inherits the role. Root has none,
     * because its coordinators are the centre's staff.
     */
    List<NetId> ownCoordinators(String account) {
        if (account.equalsIgnoreCase(ROOT)) {
            return List.of();
        }
        Set<NetId> inherited = new HashSet<>();
        paths.getOrDefault(lower(account), Map.of()).values().stream()
                .flatMap(path -> path.stream().skip(1))
                .forEach(ancestor -> inherited.addAll(listed(ancestor)));
        return listed(account).stream()
                .filter(netid -> !inherited.contains(netid))
                .distinct()
                .sorted(Comparator.comparing(NetId::inLowerCase, NetId.ORDER))
                .toList();
    }

    /** Whether this person coordinates the account, or an account above it. */
    boolean coordinatesAtOrAbove(NetId netid, String account) {
        return listed(account).contains(netid);
    }

    boolean isCoordinator(NetId netid) {
        return listedCoordinators.values().stream().anyMatch(listed -> listed.contains(netid));
    }

    private List<NetId> listed(String account) {
        return listedCoordinators.getOrDefault(lower(account), List.of());
    }

    List<NetId> allCoordinators() {
        return listedCoordinators.values().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
