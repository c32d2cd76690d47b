package org.corehours.usage;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How a site wants its clusters and partitions named and shown. */
public final class ClusterRules {

    private static final Rule NONE =
            new Rule(List.of(), Map.of(), List.of(), List.of(), Optional.empty(), Hardware.UNKNOWN);

    /**
     * The rule of one cluster. Splitting and hiding use a partition's name after renaming, and {@code installed} has
     * the counts of CPUs and GPUs that the site states.
     */
    public record Rule(
            List<String> aliases,
            Map<String, String> renamed,
            List<String> split,
            List<String> hiddenGpuEfficiency,
            Optional<Integer> threadsPerCore,
            Hardware installed) {

        /** A rule must match the whole name, so that one for {@code physics} does not change {@code astrophysics}. */
        public String partition(String asInSlurm, boolean heldGpu) {
            String name = renamed.getOrDefault(asInSlurm, renamed.getOrDefault("*", asInSlurm));
            return split.contains(name) ? name + (heldGpu ? "(gpu)" : "(cpu)") : name;
        }

        public boolean hidesGpuEfficiency(String partition) {
            return hiddenGpuEfficiency.contains(partition)
                    || (partition.endsWith("(gpu)")
                            && hiddenGpuEfficiency.contains(partition.substring(0, partition.lastIndexOf('('))));
        }
    }

    private final Map<String, Rule> rules;
    private final Map<String, String> aliases = new HashMap<>();

    public ClusterRules(Map<String, Rule> rules) {
        this.rules = new LinkedHashMap<>(rules);
        rules.forEach((cluster, rule) -> rule.aliases().forEach(alias -> aliases.put(alias, cluster)));
    }

    /** Whether a name in the settings means this partition, or the one that it was split from. */
    public static boolean means(String name, String partition) {
        return partition.equals(name) || partition.equals(name + "(cpu)") || partition.equals(name + "(gpu)");
    }

    public String name(String asInSlurm) {
        return aliases.getOrDefault(asInSlurm, asInSlurm);
    }

    /**
     * Slurm stores cluster names in lower case, so capitals come from someone's editing and are put in lower case. A
     * name that the settings spell in the same way is kept.
     */
    public String asInSlurm(String name) {
        return rules.containsKey(name) || aliases.containsKey(name) ? name : name.toLowerCase(Locale.ROOT);
    }

    public Map<String, Rule> byCluster() {
        return Collections.unmodifiableMap(rules);
    }

    public Rule of(String cluster) {
        return rules.getOrDefault(cluster, NONE);
    }

    @Override
    public String toString() {
        return rules.toString();
    }
}
