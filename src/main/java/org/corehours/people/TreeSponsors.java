package org.corehours.people;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.usage.NetId;

/** An account's sponsor is the one in site.yml, or else its first own coordinator, or else its parent's sponsor. */
record TreeSponsors(AccountSponsors stated, Supplier<AccountTree> tree) implements PeopleSource {

    @Override
    public Optional<NetId> sponsorOfAccount(String cluster, String account) {
        return nearestSponsored(cluster, account).flatMap(nearest -> ownSponsor(cluster, nearest));
    }

    /** Returns the own coordinators of the account that gives this account its sponsor. */
    List<NetId> coordinatorsInCharge(String cluster, String account) {
        return nearestSponsored(cluster, account)
                .map(tree.get()::ownCoordinators)
                .orElse(List.of());
    }

    private Optional<String> nearestSponsored(String cluster, String account) {
        return tree.get().lineage(cluster, account).stream()
                .filter(each -> ownSponsor(cluster, each).isPresent())
                .findFirst();
    }

    private Optional<NetId> ownSponsor(String cluster, String account) {
        return stated.sponsorOfAccount(cluster, account)
                .or(() -> tree.get().ownCoordinators(account).stream().findFirst());
    }

    /** A coordinator exists, because Slurm accepts only its own users as coordinators. */
    @Override
    public boolean confirmsExistenceOf(NetId netid) {
        return tree.get().isCoordinator(netid);
    }
}
