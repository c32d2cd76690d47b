package org.corehours.batch.reports;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.batch.CountingTasklet;
import org.corehours.disk.Disk;
import org.corehours.findings.WorstJob;
import org.corehours.ingest.ExportTotals;
import org.corehours.request.ReportRequest;
import org.corehours.tools.script.DebugScript;
import org.corehours.tools.script.ScriptFile;

/** Leaves a debug script for each cluster's costliest failed jobs. */
record DebugScriptsTasklet(ReportRequest request, Supplier<ExportTotals> totals) implements CountingTasklet {
    @Override
    public Counts run() {
        List<Path> folders = request.scriptFolders();
        folders.forEach(Disk::sweep);
        int jobs = 0;
        int files = 0;
        for (Map.Entry<String, List<WorstJob>> failures :
                totals.get().waste().costliestFailures().entrySet()) {
            Optional<String> cluster = Optional.of(failures.getKey()).filter(name -> !name.isEmpty());
            List<String> ids = failures.getValue().stream()
                    .map(WorstJob::id)
                    .filter(DebugScript::isJobId)
                    .toList();
            if (!ids.isEmpty() && cluster.map(DebugScript::isCluster).orElse(true)) {
                String name = "debug_"
                        + cluster.map(known -> Disk.safeName(known) + "_").orElse("")
                        + request.period().inFileNames() + ".sh";
                folders.forEach(folder -> ScriptFile.write(folder.resolve(name), DebugScript.forJobs(ids, cluster)));
                jobs += ids.size();
                files += folders.size();
            }
        }
        return new Counts(jobs, files);
    }
}
