package org.corehours.balance;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.time.ZoneId;
/**
 * The balances of a site, or some of them.
 *
 * @param zone the time zone of their days
 * @param complete is false if Slurm could not be asked for all of its limits
 */
public record Balances(Instant written, ZoneId zone, boolean complete, List<Balance> allocations) {
    public Balances only(Predicate<Balance> wanted) {
        return new Balances(written, zone, complete, allocations.stream().filter(wanted).toList());
    }
}
