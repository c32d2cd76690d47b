package org.corehours.people;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;

/**
 * What one source knows about someone.
 *
 * @param clusterSponsors the sponsor on each cluster, keyed by the cluster's name as the source writes it
 */
record Person(
        NetId netid,
        Optional<String> name,
        Optional<String> email,
        Optional<String> uid,
        Optional<String> department,
        Optional<NetId> sponsor,
        Map<String, NetId> clusterSponsors) {

    Optional<NetId> sponsorOn(String cluster, ClusterRules clusters) {
        List<String> names = Stream.concat(Stream.of(cluster), clusters.of(cluster).aliases().stream())
                .toList();
        return names.stream()
                .flatMap(wanted -> clusterSponsors.entrySet().stream()
                        .filter(entry -> entry.getKey().equalsIgnoreCase(wanted)))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> sponsor);
    }
}
