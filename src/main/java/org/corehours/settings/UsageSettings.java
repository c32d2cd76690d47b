package org.corehours.settings;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.corehours.findings.Thresholds;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;

/** Reads the sections whose records belong to the {@code usage} package. */
final class UsageSettings {
    private UsageSettings() {}

    static ClusterRules clusters(Section root) {
        Set<String> aliases = new HashSet<>();
        Map<String, ClusterRules.Rule> rules = root.sections("clusters", cluster -> {
            ClusterRules.Rule rule = new ClusterRules.Rule(
                    cluster.texts("aliases"),
                    cluster.caseSensitiveTextMap("rename-partitions"),
                    cluster.texts("split-partitions"),
                    cluster.texts("hide-gpu-efficiency"),
                    cluster.whole("threads-per-core", 1, 16, 1),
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

    private static Map<Measure, Integer> installed(Section cluster) {
        Map<Measure, Integer> counts = new EnumMap<>(Measure.class);
        cluster.value("cpus", "a whole number of at least 1", text -> Scalars.whole(text, 1, Integer.MAX_VALUE))
                .ifPresent(count -> counts.put(Measure.CPU, count));
        cluster.value("gpus", "a whole number of at least 0", text -> Scalars.whole(text, 0, Integer.MAX_VALUE))
                .ifPresent(count -> counts.put(Measure.GPU, count));
        return counts;
    }

    static Thresholds thresholds(Section findings) {
        Section gpus = findings.section("idle-gpus");
        Section cpus = findings.section("idle-cpus");
        Section memory = findings.section("unused-memory");
        Section limits = findings.section("long-limits");

        return new Thresholds(
                new Thresholds.Idle(gpus.flag("enabled", true), gpus.share("below", 0.3), gpus.amount("hours", 100)),
                new Thresholds.Idle(cpus.flag("enabled", true), cpus.share("below", 0.5), cpus.amount("hours", 1000)),
                new Thresholds.Idle(
                        memory.flag("enabled", true), memory.share("below", 0.25), memory.amount("gb-hours", 10_000)),
                memory.amount("free-gb-per-cpu", 4),
                failed(findings.section("failed-jobs")),
                failed(findings.section("timeouts")),
                new Thresholds.LongLimits(
                        limits.flag("enabled", true),
                        limits.share("below", 0.25),
                        limits.whole("runs", 1, Integer.MAX_VALUE, 20),
                        limits.amount("cpu-hours", 1000)));
    }

    private static Thresholds.Failed failed(Section jobs) {
        return new Thresholds.Failed(
                jobs.flag("enabled", true),
                jobs.share("above", 0.2),
                jobs.amount("cpu-hours", 1000),
                jobs.amount("gpu-hours", 100));
    }
}
