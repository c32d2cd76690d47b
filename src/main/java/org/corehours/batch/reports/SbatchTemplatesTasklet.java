package org.corehours.batch.reports;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.batch.CountingTasklet;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.tools.script.SbatchTemplates;
import org.corehours.tools.script.ScriptFile;

/** Writes the site's sbatch templates beside the debug scripts. */
final class SbatchTemplatesTasklet implements CountingTasklet {
    private final List<Path> folders;
    private final Map<String, String> templates;

    /** Renders the templates now, so that a mistake in the sbatch settings shows before any long work. */
    SbatchTemplatesTasklet(ReportRequest request, Settings settings) {
        this.folders = request.scriptFolders();
        this.templates = SbatchTemplates.all(settings.sbatch());
    }

    @Override
    public Counts run() {
        templates.forEach((name, script) ->
                folders.forEach(folder -> ScriptFile.write(folder.resolve(name + ".sbatch"), script)));
        return new Counts(templates.size(), (long) templates.size() * folders.size());
    }
}
