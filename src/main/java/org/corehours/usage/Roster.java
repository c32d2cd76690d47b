package org.corehours.usage;

import java.util.Map;
import java.util.Optional;

/** What the figures need to know about people: the sponsor of each key, and a name that fits a table column. */
public record Roster(Map<UsageKey, Party> sponsors, Map<NetId, String> shortNames) {
    public Optional<Party> sponsorOf(UsageKey key) {
        return Optional.ofNullable(sponsors.get(key));
    }

    /** Returns the NetID if the name is not known. */
    public String shortNameOf(NetId netid) {
        return shortNames.getOrDefault(netid, netid.toString());
    }
}
