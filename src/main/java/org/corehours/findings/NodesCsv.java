package org.corehours.findings;

import java.util.List;
import org.corehours.ledger.SideTable;

/** The table {@code nodes.csv}. */
public final class NodesCsv {
    private static final String HEADER =
            "cluster, node, node-failures, cpu-seconds-lost, users-tested, users-failed, suspect";

    private NodesCsv() {}

    public static SideTable table(NodeFigures figures) {
        return SideTable.of("nodes", HEADER, figures.rows(), NodesCsv::cells).madeFromRuns();
    }

    private static List<?> cells(NodeRow row) {
        return List.of(
                row.cluster(),
                row.node(),
                row.failures(),
                row.cpuSecondsLost(),
                row.usersTested(),
                row.usersFailed(),
                row.suspect());
    }
}
