package org.corehours.balance;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The balances of a site, or some of them.
 *
 * @param zone the time zone of their days
 * @param complete is false if Slurm could not be asked for all of its limits and their members
 */
public record Balances(Instant written, ZoneId zone, boolean complete, List<Balance> allocations) {
    public Balances only(Predicate<Balance> wanted) {
        return new Balances(
                written, zone, complete, allocations.stream().filter(wanted).toList());
    }

    /**
     * Adds the earlier limits of each cluster that has none now. A cluster that does not answer then keeps its old
     * figures, and does not seem to have no limits.
     */
    public Balances withLimitsMissingSince(Balances earlier) {
        Set<Optional<String>> answered =
                limits().map(limit -> limit.allocation().cluster()).collect(Collectors.toSet());
        Stream<Balance> kept = earlier.limits()
                .filter(limit -> !answered.contains(limit.allocation().cluster()));
        return new Balances(
                written,
                zone,
                complete,
                Stream.concat(allocations.stream(), kept).toList());
    }

    private Stream<Balance> limits() {
        return allocations.stream().filter(balance -> !balance.allocation().isFromFile());
    }
}
