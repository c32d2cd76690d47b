package org.corehours.reports.centre;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.slurm.Sreport;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * What sreport said about each of a period's {@link Period#calendarMonths}.
 *
 * @param failure the reason why sreport gave no figures for some months
 */
record Capacities(boolean asked, Map<Period, List<Sreport.Capacity>> byMonth, Optional<String> failure) {
    static final Capacities NOT_ASKED = new Capacities(false, Map.of(), Optional.empty());

    /** A cluster and its aliases count as one. */
    Optional<Sreport.Capacity> of(Period month, String cluster, Measure resource, String model, ClusterRules rules) {
        return byMonth.getOrDefault(month, List.of()).stream()
                .filter(each -> each.resource() == resource
                        && each.model().equals(model)
                        && rules.name(each.cluster()).equalsIgnoreCase(cluster))
                .reduce((one, other) -> new Sreport.Capacity(
                        cluster,
                        resource,
                        model,
                        one.seconds() + other.seconds(),
                        one.downSeconds() + other.downSeconds(),
                        one.allocatedSeconds() + other.allocatedSeconds()));
    }

    /** The GPU models that sreport names on a cluster. */
    List<String> modelsOn(String cluster, ClusterRules rules) {
        return byMonth.values().stream()
                .flatMap(List::stream)
                .filter(each ->
                        !each.model().isEmpty() && rules.name(each.cluster()).equalsIgnoreCase(cluster))
                .map(Sreport.Capacity::model)
                .distinct()
                .sorted()
                .toList();
    }

    Stream<String> clusters(ClusterRules rules) {
        return byMonth.values().stream().flatMap(List::stream).map(each -> rules.name(each.cluster()));
    }
}
