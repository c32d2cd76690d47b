package org.corehours.settings;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Hardware;
import org.corehours.usage.Measure;

/** Reads the section {@code clusters}. */
final class ClusterSettings {
    private static final String OTHER_MODELS = "*";

    private ClusterSettings() {}

    static ClusterRules read(Section root) {
        Set<String> aliases = new HashSet<>();
        Map<String, ClusterRules.Rule> rules = root.sections("clusters", cluster -> {
            ClusterRules.Rule rule = new ClusterRules.Rule(
                    cluster.texts("aliases"),
                    cluster.caseSensitiveTextMap("rename-partitions"),
                    cluster.texts("split-partitions"),
                    cluster.texts("hide-gpu-efficiency"),
                    cluster.value(
                            "threads-per-core", "a whole number from 1 to 16", text -> Scalars.whole(text, 1, 16)),
                    installed(cluster));
            rule.aliases().stream()
                    .filter(alias -> !aliases.add(alias))
                    .forEach(alias -> cluster.problem("aliases", "repeats the alias " + alias));
            return rule;
        });
        rules.forEach((name, rule) -> {
            if (aliases.contains(name) && !rule.aliases().contains(name)) {
                root.problem("clusters", "has " + name + " both as a cluster and as another's alias");
            }
        });
        return new ClusterRules(rules);
    }

    private static Hardware installed(Section cluster) {
        Map<Measure, Integer> counts = new EnumMap<>(Measure.class);
        cluster.value("cpus", "a whole number of at least 1", text -> Scalars.whole(text, 1, Integer.MAX_VALUE))
                .ifPresent(count -> counts.put(Measure.CPU, count));
        Map<String, Integer> gpus = new TreeMap<>(cluster.byModel(
                "gpus", OTHER_MODELS, "a whole number from 0 to a million", text -> Scalars.whole(text, 0, 1_000_000)));
        gpus.values().stream().reduce(Integer::sum).ifPresent(all -> counts.put(Measure.GPU, all));
        gpus.remove(OTHER_MODELS);
        return new Hardware(counts, gpus);
    }
}
