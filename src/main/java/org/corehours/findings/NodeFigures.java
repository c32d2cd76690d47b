package org.corehours.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the runs of a period say about their nodes.
 *
 * @param rows are ordered by cluster, and then by node
 * @param cpuSecondsLost the CPU time of all runs that ended in a node failure, whether or not a node is blamed
 * @param unblamedJobs the runs that ended in a node failure for which no node is blamed
 * @param lacksStates whether some runs have no State, so that more may have been lost
 * @param sampled whether the test for suspects saw only a sample of the runs
 */
public record NodeFigures(
        List<NodeRow> rows, long cpuSecondsLost, long unblamedJobs, boolean lacksStates, boolean sampled) {
    private static final int MOST_NAMED = 20;

    /** The suspects, and then the nodes that failed, with the worst first. */
    List<NodeRow> troubled() {
        return rows.stream()
                .filter(row -> row.suspect() || row.failures() > 0)
                .sorted(Comparator.comparing(NodeRow::suspect)
                        .thenComparingInt(row -> row.suspect() ? row.usersFailed() : row.failures())
                        .thenComparingLong(NodeRow::cpuSecondsLost)
                        .reversed())
                .toList();
    }

    /** The nodes that the digest names. */
    List<NodeRow> named() {
        return troubled().stream().limit(MOST_NAMED).toList();
    }

    /** The ids of the failed jobs of the {@link #named} nodes, for each cluster as Slurm's commands know it. */
    public Map<String, List<String>> jobsToDebug() {
        return named().stream()
                .flatMap(row -> row.jobs().stream())
                .collect(Collectors.groupingBy(
                        FailedJob::slurmCluster, TreeMap::new, Collectors.mapping(FailedJob::id, Collectors.toList())));
    }
}
