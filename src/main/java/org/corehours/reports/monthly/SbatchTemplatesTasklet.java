package org.corehours.reports.monthly;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Request;
import org.corehours.scripts.SbatchSettings;
import org.corehours.scripts.SbatchTemplates;
import org.corehours.scripts.ScriptFile;
import org.corehours.settings.Settings;

/** Writes the site's sbatch templates beside the debug scripts. */
final class SbatchTemplatesTasklet implements CountingTasklet {
    private final List<Path> folders;
    private final Map<String, String> templates;

    /** Renders the templates now, so that a mistake in the sbatch settings shows before any long work. */
    SbatchTemplatesTasklet(Request request, Settings settings) {
        this.folders = request.scriptFolders();
        this.templates = SbatchTemplates.all(settings.get(SbatchSettings.class).options());
    }

    @Override
    public Counts run() {
        templates.forEach((name, script) ->
                folders.forEach(folder -> ScriptFile.write(folder.resolve(name + ".sbatch"), script)));
        return new Counts(templates.size(), (long) templates.size() * folders.size());
    }
}
