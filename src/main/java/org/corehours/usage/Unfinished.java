package org.corehours.usage;

import java.util.List;
import java.util.stream.Stream;

/**
 * The part of a cluster's half month that came from runs which had not ended. It can shrink when Slurm learns how they
 * really ended.
 *
 * @param runaways the usage of the runs that were more than a day past their time limit
 */
public record Unfinished(Amounts all, List<Runaway> runaways) {
    public static final Unfinished NONE = new Unfinished(Amounts.ZERO, List.of());

    /** The usage on each day of one key's runaway jobs. */
    public record Runaway(String partition, NetId netid, String account, List<Amounts> daily) {
        public UsageKey on(String cluster) {
            return new UsageKey(cluster, partition, netid, account);
        }

        public Amounts total() {
            return daily.stream().reduce(Amounts.ZERO, Amounts::plus);
        }
    }

    public Unfinished plus(Unfinished other) {
        return new Unfinished(
                all.plus(other.all),
                Stream.concat(runaways.stream(), other.runaways.stream()).toList());
    }
}
