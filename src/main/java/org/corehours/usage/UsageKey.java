package org.corehours.usage;

import java.util.Comparator;

/** Who ran where, and on which account. */
public record UsageKey(String cluster, String partition, String netid, String account) {

    /** Stands for the user of a run that names none. It gets no mail. */
    public static final String UNKNOWN_USER = "(unknown)";

    public static final Comparator<UsageKey> ORDER = Comparator.comparing(UsageKey::cluster)
            .thenComparing(UsageKey::partition)
            .thenComparing(UsageKey::netid)
            .thenComparing(UsageKey::account);

    /** The same key with shared strings, for keeping. */
    public UsageKey interned() {
        return new UsageKey(cluster.intern(), partition.intern(), netid.intern(), account.intern());
    }
}
