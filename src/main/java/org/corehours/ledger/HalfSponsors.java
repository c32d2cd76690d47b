package org.corehours.ledger;

import java.util.Map;
import org.corehours.usage.Affiliation;
import org.corehours.usage.UsageKey;

/** The sponsors, departments and parent accounts that are on record for one half month. */
public record HalfSponsors(Origin origin, Map<Member, Affiliation> members) {

    static final HalfSponsors NONE = new HalfSponsors(Origin.NONE, Map.of());

    HalfSponsors billed() {
        return new HalfSponsors(new Origin(origin.bySponsorsJob(), origin.firstMailing(), true), members);
    }

    Affiliation of(UsageKey key) {
        return members.getOrDefault(Member.of(key), Affiliation.NONE);
    }
}
