package org.corehours.usage;

import java.util.Comparator;

/** Who ran where, and on which account. */
public record UsageKey(String cluster, String partition, NetId netid, String account) {
    public static final Comparator<UsageKey> ORDER = Comparator.comparing(UsageKey::cluster)
            .thenComparing(UsageKey::partition)
            .thenComparing(UsageKey::netid, NetId.ORDER)
            .thenComparing(UsageKey::account);

    /** Returns the same key with interned strings, for keys that stay in memory. */
    public UsageKey interned() {
        return new UsageKey(cluster.intern(), partition.intern(), netid, account.intern());
    }

    UsageKey on(String otherCluster) {
        return new UsageKey(otherCluster, partition, netid, account);
    }

    /** The same key, with its cluster under the name that the reports use today. */
    public UsageKey in(ClusterRules clusters) {
        return on(clusters.name(cluster));
    }

    UsageKey spelt(NetId spelling) {
        return new UsageKey(cluster, partition, spelling, account);
    }
}
