package org.corehours.reports.monthly;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.findings.NodeCollector;
import org.corehours.findings.NodeFigures;
import org.corehours.findings.WasteAccumulator;
import org.corehours.findings.WorstJob;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.platform.Disk;
import org.corehours.scripts.DebugScript;
import org.corehours.scripts.ScriptFile;

/** Leaves debug scripts for each cluster: one for its costliest failed jobs, and one for those of its bad nodes. */
@JobScoped
record DebugScriptsTasklet(Request request, RunTotals totals) implements CountingTasklet {
    @Override
    public Counts run() {
        request.scriptFolders().forEach(Disk::sweep);
        List<Integer> jobsInScripts = new ArrayList<>();
        totals.get(WasteAccumulator.class)
                .costliestFailures()
                .forEach((cluster, jobs) -> jobsInScripts.add(
                        write("debug_", cluster, jobs.stream().map(WorstJob::id).toList())));
        totals.get(NodeCollector.class)
                .figures()
                .map(NodeFigures::jobsToDebug)
                .orElse(Map.of())
                .forEach((cluster, ids) -> jobsInScripts.add(write("debug-nodes_", cluster, ids)));
        return new Counts(
                jobsInScripts.stream().mapToInt(Integer::intValue).sum(),
                jobsInScripts.stream().filter(jobs -> jobs > 0).count()
                        * request.scriptFolders().size());
    }

    /** Returns the number of jobs in the script, which is 0 if no script can be written for them. */
    private int write(String prefix, String slurmCluster, List<String> jobIds) {
        Optional<String> cluster = Optional.of(slurmCluster).filter(name -> !name.isEmpty());
        List<String> ids = jobIds.stream().filter(DebugScript::isJobId).toList();
        if (ids.isEmpty() || !cluster.map(DebugScript::isCluster).orElse(true)) {
            return 0;
        }
        String name = prefix + cluster.map(known -> Disk.safeName(known) + "_").orElse("")
                + request.period().inFileNames() + ".sh";
        request.scriptFolders()
                .forEach(folder -> ScriptFile.write(folder.resolve(name), DebugScript.forJobs(ids, cluster)));
        return ids.size();
    }
}
