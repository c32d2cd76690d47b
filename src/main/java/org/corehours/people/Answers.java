package org.corehours.people;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.records.store.Forgotten;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** A source, and what it has said about the people who were looked up. */
record Answers(PeopleSettings.Source kind, PeopleSource source, Map<NetId, Person> people) {

    /** The one for all other clusters comes last. */
    Stream<Forgotten.Sponsorship> ownSponsorsOf(NetId netid, ClusterRules clusters) {
        return Stream.ofNullable(people.get(netid))
                .flatMap(person -> Stream.concat(
                                person.clusterSponsors().keySet().stream().map(clusters::name), Stream.of(""))
                        .flatMap(cluster -> person.sponsorOn(cluster, clusters).stream()
                                .map(sponsor ->
                                        new Forgotten.Sponsorship(cluster, "", sponsor.toString(), kind.name()))));
    }

    Optional<NetId> sponsorOf(UsageKey key, ClusterRules clusters, Forgotten forgotten) {
        boolean givesSponsorsToPeople = kind == PeopleSettings.Source.FILE || kind == PeopleSettings.Source.LDAP;
        Optional<NetId> kept = givesSponsorsToPeople ? forgotten.sponsorOf(key, kind.name()) : Optional.empty();
        return kept.or(() -> sponsorOf(key, clusters));
    }

    Optional<NetId> sponsorOf(UsageKey key, ClusterRules clusters) {
        return Optional.ofNullable(people.get(key.netid()))
                .flatMap(person -> person.sponsorOn(key.cluster(), clusters))
                .or(() -> source.sponsorOfAccount(key.cluster(), key.account()));
    }
}
