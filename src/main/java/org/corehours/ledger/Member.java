package org.corehours.ledger;

import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Whom a sponsor is found for. A sponsor does not depend on the partition, whose name can change in the settings. */
public record Member(String cluster, NetId netid, String account) {

    public static Member of(UsageKey key) {
        return new Member(key.cluster(), key.netid(), key.account());
    }
}
