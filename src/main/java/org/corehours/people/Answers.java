package org.corehours.people;

import java.util.Map;
import java.util.Optional;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** A source, and what it has said about the people who were looked up. */
record Answers(PeopleSettings.Source kind, PeopleSource source, Map<NetId, Person> people) {

    /** Whether this source gives sponsors to people, and not to accounts. */
    boolean hasOwnSponsors() {
        return kind == PeopleSettings.Source.FILE || kind == PeopleSettings.Source.LDAP;
    }

    Optional<NetId> sponsorOf(UsageKey key, ClusterRules clusters) {
        return Optional.ofNullable(people.get(key.netid()))
                .flatMap(person -> person.sponsorOn(key.cluster(), clusters))
                .or(() -> source.sponsorOfAccount(key.cluster(), key.account()));
    }
}
