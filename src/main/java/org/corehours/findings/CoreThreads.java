package org.corehours.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.Controller;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Run;

/** Says how many CPUs Slurm counts for each core of a run's nodes. The site's setting wins over Slurm's answer. */
public final class CoreThreads {
    static final int UNKNOWN = 0;

    /** @param common is the number that all nodes have, or else {@link #UNKNOWN} */
    private record Nodes(Map<String, Integer> byName, int common) {}

    private final ClusterRules clusters;
    private final Function<String, Map<String, Integer>> slurm;
    private final Map<String, Nodes> answers = new HashMap<>();

    /** {@code slurm} gives the number for each node of a cluster. It is asked once for each cluster that needs it. */
    CoreThreads(ClusterRules clusters, Function<String, Map<String, Integer>> slurm) {
        this.clusters = clusters;
        this.slurm = slurm;
    }

    /** Slurm is asked only if there are no {@code inputs}, because a file may come from another site. */
    public static CoreThreads of(Settings settings, List<String> inputs, Host host) {
        return new CoreThreads(
                settings.clusters(),
                inputs.isEmpty() ? new Controller(settings.accounting(), host)::cpusForEachCore : cluster -> Map.of());
    }

    /** Returns {@link #UNKNOWN} if the run's nodes are not known, or differ. */
    int of(Run run) {
        Optional<Integer> stated = clusters.of(run.key().cluster()).threadsPerCore();
        if (stated.isPresent()) {
            return stated.get();
        }
        Nodes nodes = answers.computeIfAbsent(run.slurmCluster(), cluster -> {
            Map<String, Integer> byName = slurm.apply(cluster);
            return new Nodes(byName, common(byName.values().stream()));
        });
        if (nodes.common != UNKNOWN || nodes.byName.isEmpty()) {
            return nodes.common;
        }
        return common(HostList.expand(run.placement().nodeList()).stream()
                .map(node -> nodes.byName.getOrDefault(node, UNKNOWN)));
    }

    private static int common(Stream<Integer> threads) {
        List<Integer> different = threads.distinct().limit(2).toList();
        return different.size() == 1 ? different.get(0) : UNKNOWN;
    }
}
