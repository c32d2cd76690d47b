package org.corehours.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.disk.Disk;
import org.corehours.report.Figures;
import org.corehours.script.DebugScript;
import org.corehours.script.SbatchTemplates;
import org.corehours.script.ScriptFile;
import org.corehours.usage.WorstJob;

/** The two tasklets that leave tools in a scripts folder, in the archive and in {@code --out}. */
final class ScriptsStage {
    private final List<Path> folders;
    private final Map<String, String> templates;
    private final Supplier<Figures> figures;

    /** Makes the templates now, so that a wrong {@code sbatch} setting shows before any long work. */
    ScriptsStage(Context context, Supplier<Figures> figures) {
        ReportRequest request = context.request();
        Optional<Path> archive = Optional.of(new Archive(request.basePath()).folder())
                .filter(folder -> request.mode().isDurable());
        this.folders = Stream.concat(archive.stream(), request.out().stream())
                .map(folder -> folder.resolve("scripts"))
                .toList();
        this.templates = SbatchTemplates.all(context.settings().sbatch());
        this.figures = figures;
    }

    void writeDebugScripts() {
        folders.forEach(Disk::sweep);
        figures.get().tally().costliestFailures().forEach((cluster, jobs) -> {
            List<String> ids =
                    jobs.stream().map(WorstJob::id).filter(DebugScript::isJobId).toList();
            if (!ids.isEmpty() && (cluster.isEmpty() || DebugScript.isCluster(cluster))) {
                write(
                        "debug_" + (cluster.isEmpty() ? "" : Disk.safeName(cluster) + "_")
                                + figures.get().period().inFileNames() + ".sh",
                        DebugScript.forJobs(ids, Optional.of(cluster).filter(name -> !name.isEmpty())));
            }
        });
    }

    void writeTemplates() {
        templates.forEach((name, script) -> write(name + ".sbatch", script));
    }

    private void write(String name, String script) {
        folders.forEach(folder -> ScriptFile.write(folder.resolve(name), script));
    }
}
