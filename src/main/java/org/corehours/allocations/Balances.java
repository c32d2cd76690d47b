package org.corehours.allocations;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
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

    /** Leaves out those that had ended, or whose counter Slurm had reset, when these balances were written. */
    public Balances running() {
        return only(balance -> !balance.isOverOn(LocalDate.ofInstant(written, zone)));
    }

    /**
     * Adds the earlier limits of each cluster that has not answered. Such a cluster then keeps its old figures, and does
     * not seem to have no limits.
     */
    public Balances withLimitsMissingSince(Balances earlier, Set<String> answered) {
        Stream<Balance> kept = earlier.allocations.stream()
                .filter(balance -> !balance.allocation().isFromFile())
                .filter(limit -> answered.stream().noneMatch(limit.allocation()::isOn));
        return new Balances(
                written,
                zone,
                complete,
                Stream.concat(allocations.stream(), kept).toList());
    }
}
