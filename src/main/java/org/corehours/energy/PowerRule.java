package org.corehours.energy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/**
 * The watts that some hardware draws while a job holds it. A rule without a cluster or partition matches all of them.
 *
 * @param metered whether jobs here have whole nodes, whose energy Slurm measures
 * @param cpu the watts for each CPU, as Slurm counts CPUs; it is null if they are not known
 * @param gpu the watts for each model, in lower case; {@link #ANY_MODEL} has those for all other models
 * @param gb the watts for each GB of memory
 */
public record PowerRule(
        @Nullable String cluster,
        @Nullable String partition,
        boolean metered,
        @Nullable Double cpu,
        Map<String, Double> gpu,
        double gb) {
    static final String ANY_MODEL = "*";

    /** The figure of the Green Algorithms calculator. */
    static final double USUAL_WATTS_PER_GB = 0.3725;

    /** Returns the rule that applies to a key, which is the first that matches it. */
    static Optional<PowerRule> firstFor(UsageKey key, List<PowerRule> rules, ClusterRules clusters) {
        return rules.stream().filter(rule -> rule.matches(key, clusters)).findFirst();
    }

    private boolean matches(UsageKey key, ClusterRules clusters) {
        return (cluster == null || clusters.name(cluster).equalsIgnoreCase(key.cluster()))
                && (partition == null || ClusterRules.means(partition, key.partition()));
    }

    Optional<Double> wattsOf(String model) {
        return Optional.ofNullable(gpu.getOrDefault(model, gpu.get(ANY_MODEL)));
    }
}
