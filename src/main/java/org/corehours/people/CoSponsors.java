package org.corehours.people;

import static org.corehours.platform.Names.some;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.platform.Warnings;
import org.corehours.usage.NetId;

/** Finds the people who coordinate an account together with its sponsor, and may read all of that sponsor's report. */
record CoSponsors(TreeSponsors slurm, Warnings warnings) {

    List<NetId> of(NetId sponsor, ShownAccounts shown) {
        return shown.current().stream()
                .map(each -> slurm.coordinatorsInCharge(each.cluster(), each.account()))
                .filter(coordinators -> coordinators.contains(sponsor))
                .flatMap(List::stream)
                .distinct()
                .filter(other -> !other.equals(sponsor) && mayRead(other, sponsor, shown))
                .sorted(Comparator.comparing(NetId::inLowerCase, NetId.ORDER))
                .toList();
    }

    private boolean mayRead(NetId other, NetId sponsor, ShownAccounts shown) {
        Stream<String> withStorage = slurm.tree().names().stream()
                .filter(account -> shown.hasProjects()
                        && slurm.sponsorOfAccount("", account).equals(Optional.of(sponsor)));
        List<String> foreign = Stream.of(
                        shown.current().stream().map(ShownAccounts.OnCluster::account),
                        shown.inTrend().stream(),
                        withStorage)
                .flatMap(Function.identity())
                .filter(account -> !slurm.tree().coordinatesAtOrAbove(other, account))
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
