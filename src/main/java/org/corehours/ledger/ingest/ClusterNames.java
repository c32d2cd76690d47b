package org.corehours.ledger.ingest;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunStore;
import org.corehours.usage.ClusterRules;

/** Keeps runs without a cluster apart from runs with one, because the same run could otherwise count under both. */
final class ClusterNames {

    private ClusterNames() {}

    static Stream<String> in(RunStore store) {
        return store.versions().values().stream()
                .flatMap(file -> file.clusters().stream())
                .distinct();
    }

    static Set<String> inReports(Stream<String> asInSlurm, ClusterRules rules) {
        return asInSlurm.map(name -> RunRecord.nameOf(name, rules)).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Says why the input cannot go beside the stored runs. */
    static Optional<String> clash(Review input, RunStore store, ClusterRules rules) {
        if (!rules.name(RunRecord.UNNAMED_CLUSTER).equals(RunRecord.UNNAMED_CLUSTER)) {
            return Optional.empty();
        }
        Set<String> stored = named(in(store), rules);
        if (input.listedClusters.contains("") && !stored.isEmpty()) {
            return Optional.of("the input names no cluster, and the store has runs of " + String.join(", ", stored)
                    + "; say which it is with --cluster");
        }
        return named(input.listedClusters.stream(), rules).stream()
                .filter(name -> input.storedClusters.contains("") && !input.listedClusters.contains(""))
                .findFirst()
                .map(name ->
                        "the store has runs on these days from an export that named no cluster; say in site.yml which it was, as in: clusters: {"
                                + name + ": {aliases: [" + RunRecord.UNNAMED_CLUSTER + "]}}");
    }

    private static Set<String> named(Stream<String> asInSlurm, ClusterRules rules) {
        Set<String> names = inReports(asInSlurm, rules);
        names.remove(RunRecord.UNNAMED_CLUSTER);
        return names;
    }
}
