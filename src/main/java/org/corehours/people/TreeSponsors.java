package org.corehours.people;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * An account's sponsor is the one in site.yml, or else one of its own coordinators, or else its parent's sponsor. An account that
 * has left Slurm's tree keeps its last sponsor.
 */
final class TreeSponsors implements PeopleSource {
    private final AccountSponsors stated;
    private final Supplier<AccountTree> tree;
    private final Map<String, NetId> chosen = new HashMap<>();
    private List<Map<String, Set<NetId>>> recorded = List.of();
    private boolean keepsCoordinators;

    TreeSponsors(AccountSponsors stated, Supplier<AccountTree> tree) {
        this.stated = stated;
        this.tree = tree;
    }

    AccountTree tree() {
        return tree.get();
    }

    /** If it {@code keepsCoordinators}, the recorded sponsor comes before an account's other coordinators. */
    void recall(EarlierSponsors sponsors, boolean keepsCoordinators) {
        this.recorded = sponsors.byAccount();
        this.keepsCoordinators = keepsCoordinators;
        chosen.clear();
    }

    @Override
    public Optional<NetId> sponsorOfAccount(String cluster, String account) {
        return nearestSponsored(cluster, account)
                .map(nearest -> stated.sponsorOfAccount(cluster, nearest)
                        .orElseGet(() -> chosen.computeIfAbsent(nearest, absent -> coordinatorInCharge(nearest))))
                .or(() -> tree().has(account) ? Optional.empty() : lastSponsorOf(account));
    }

    /** Returns the own coordinators of the account that gives this account its sponsor. */
    List<NetId> coordinatorsInCharge(String cluster, String account) {
        return nearestSponsored(cluster, account).map(tree()::ownCoordinators).orElse(List.of());
    }

    private Optional<String> nearestSponsored(String cluster, String account) {
        return tree().lineage(cluster, account).stream()
                .filter(each -> stated.sponsorOfAccount(cluster, each).isPresent()
                        || !tree().ownCoordinators(each).isEmpty())
                .findFirst();
    }

    /** The coordinator who last sponsored the account, or else the accounts that take their sponsor from it, or else the first by name. */
    private NetId coordinatorInCharge(String account) {
        List<NetId> coordinators = tree().ownCoordinators(account);
        if (!keepsCoordinators || coordinators.size() == 1) {
            return coordinators.get(0);
        }
        Stream<Predicate<String>> witnesses = Stream.of(
                account::equalsIgnoreCase,
                other -> nearestSponsored("", other)
                        .filter(account::equalsIgnoreCase)
                        .isPresent());
        return witnesses
                .flatMap(isWitness -> recorded.stream()
                        .flatMap(half -> coordinators.stream()
                                .filter(coordinator -> half.entrySet().stream()
                                        .anyMatch(each -> each.getValue().contains(coordinator)
                                                && isWitness.test(each.getKey())))))
                .findFirst()
                .orElse(coordinators.get(0));
    }

    /** If the account's people had several sponsors, those came from another source, and none of them is the account's. */
    private Optional<NetId> lastSponsorOf(String account) {
        return recorded.stream()
                .map(half -> half.getOrDefault(account, Set.of()))
                .filter(sponsors -> !account.isEmpty() && !sponsors.isEmpty())
                .findFirst()
                .filter(sponsors -> sponsors.size() == 1)
                .map(sponsors -> sponsors.iterator().next());
    }

    /** A coordinator exists, because Slurm accepts only its own users as coordinators. So does that of a deleted account. */
    @Override
    public boolean confirmsExistenceOf(NetId netid) {
        return tree().isCoordinator(netid)
                || recorded.stream()
                        .flatMap(half -> half.keySet().stream())
                        .filter(account -> !tree().has(account)
                                && stated.sponsorOfAccount("", account).isEmpty())
                        .anyMatch(account -> lastSponsorOf(account).equals(Optional.of(netid)));
    }
}
