package org.corehours.jobs;

import java.util.List;
import java.util.stream.Collectors;
import org.corehours.records.FoundRun;
import org.corehours.records.JobIds;
import org.corehours.scripts.DebugScript;

/**
 * Some sentences, and the lines that a reader can paste after them.
 *
 * @param lead is the sentence that introduces the lines
 */
record Explanation(String text, String lead, List<String> lines) {
    Explanation(String text) {
        this(text, "", List.of());
    }

    Explanation and(String more) {
        return more.isEmpty() ? this : new Explanation(text + " " + more, lead, lines);
    }

    /** Adds a command about one job. It adds none if the export's id or cluster would not be safe in a shell. */
    Explanation withCommand(String newLead, String format, String clusterOption, FoundRun run) {
        String cluster = run.cluster();
        String id = run.id().contains("[") ? JobIds.whole(run.id()) : run.id();

        return DebugScript.isJobId(id) && (cluster.isEmpty() || DebugScript.isCluster(cluster))
                ? new Explanation(
                        text,
                        newLead,
                        List.of(format.formatted((cluster.isEmpty() ? "" : clusterOption + " " + cluster + " "), id)))
                : this;
    }

    String on(Screen screen) {
        return screen.paragraph(text + " " + lead)
                + lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining());
    }
}
