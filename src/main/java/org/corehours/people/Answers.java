package org.corehours.people;

import java.util.Map;
import java.util.Optional;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** A source, and what it has said about the people who were looked up. */
record Answers(PeopleSettings.Source kind, PeopleSource source, Map<NetId, Person> people) {

    Optional<NetId> sponsorOf(UsageKey key, ClusterRules clusters) {
        return Optional.ofNullable(people.get(key.netid()))
                .flatMap(person -> person.sponsorOn(key.cluster(), clusters))
                .or(() -> source.sponsorOfAccount(key.cluster(), key.account()));
    }
}
