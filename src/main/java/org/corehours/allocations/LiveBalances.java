package org.corehours.allocations;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.ClusterAccount;
import org.corehours.usage.NetId;

/**
 * Asks Slurm for its limits. Slurm keeps no daily figures with them, so these balances have no forecast. Its counters are at most one
 * PriorityCalcPeriod old.
 */
public final class LiveBalances {
    private final SlurmLimits.Found found;
    private final Instant now;
    private final ZoneId zone;

    public LiveBalances(Settings settings, Host host) {
        this.found = new SlurmLimits(settings.accounting(), settings.clusters(), host).read();
        this.now = host.clock().instant();
        this.zone = host.clock().getZone();
        if (found.users().isEmpty() && !found.leftOut().isEmpty()) {
            throw Failure.failed("cannot ask Slurm for its limits on " + String.join("; on ", found.leftOut()));
        }
    }

    /** Says why limits may be missing, once for each cluster. */
    public List<String> gaps() {
        return Stream.concat(
                        found.leftOut().stream().map(reason -> "Slurm's limits are left out for " + reason),
                        found.hidden().stream()
                                .map(
                                        cluster -> "Slurm on " + cluster
                                                + " hides the use of accounts from you (PrivateData=usage), so their limits are left out"))
                .toList();
    }

    /** Returns the limits of accounts and QOSes, and those that Slurm sets for this one user. */
    public Balances balancesWithThoseOf(NetId user) {
        return new Balances(
                now,
                zone,
                gaps().isEmpty(),
                Stream.concat(
                                found.limits().stream(),
                                found.personal().stream()
                                        .filter(limit -> limit.allocation().isOpenTo(user)))
                        .map(this::balance)
                        .toList());
    }

    private Balance balance(SlurmLimit limit) {
        Set<NetId> members = limit.counted().stream()
                .flatMap(account -> found
                        .users()
                        .getOrDefault(
                                new ClusterAccount(limit.allocation().cluster().orElseThrow(), account), Set.of())
                        .stream())
                .filter(limit.allocation()::isOpenTo)
                .collect(Collectors.toSet());
        return Balance.of(
                limit.useAt(now.atZone(zone), Optional.empty()), now, new Balance.Scope(limit.counted(), members));
    }
}
