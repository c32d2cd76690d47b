package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import java.io.StringReader;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.corehours.platform.Resources;

/** Writes complete sbatch scripts. Options are named as on the command line, without the dashes. */
public final class SbatchTemplates {
    private SbatchTemplates() {}

    /** Lists the templates, one on each line. */
    public static String listing() {
        return Arrays.stream(Template.values())
                .map(each -> String.format(
                        Locale.ROOT,
                        "%-12s %d x %-7s  %s  %s\n",
                        each.title,
                        each.nodes,
                        each.usesGpus()
                                ? JobSize.USUAL_GPUS + " GPUs"
                                : each.cpus + (each.cpus == 1 ? " CPU" : " CPUs"),
                        each.time,
                        each.summary))
                .collect(joining());
    }

    /** Returns every template's script by its name, in the order of the listing. */
    public static Map<String, String> all(Map<String, String> siteDefaults) {
        Map<String, String> scripts = new LinkedHashMap<>();
        for (Template template : Template.values()) {
            scripts.put(template.title, one(template.title, Map.of(), siteDefaults, warning -> {}));
        }
        return scripts;
    }

    public static String one(
            String name, Map<String, String> given, Map<String, String> siteDefaults, Consumer<String> warnings) {
        Template template = Template.named(name);
        Map<String, Object> blanks = SbatchModel.filledFrom(new Options(template, given, siteDefaults, warnings));
        return Mustache.compiler()
                .escapeHTML(false)
                .withLoader(part -> new StringReader(Resources.text("scripts/parts/" + part + ".mustache")))
                .compile(Resources.text("scripts/" + template.title + ".mustache"))
                .execute(blanks);
    }
}
