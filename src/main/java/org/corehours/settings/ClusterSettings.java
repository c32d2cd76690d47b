package org.corehours.settings;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Hardware;

/** Reads the section {@code clusters}. */
final class ClusterSettings {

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
        return new Hardware(
                cluster.value(
                        "cpus", "a whole number of at least 1", text -> Scalars.whole(text, 1, Integer.MAX_VALUE)),
                cluster.byModel(
                        "gpus",
                        Hardware.OTHER_MODELS,
                        "a whole number from 0 to a million",
                        text -> Scalars.whole(text, 0, 1_000_000)));
    }
}
