package org.corehours.scripts;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.corehours.settings.Section;

/** The site's defaults for the options of {@code corehours template}. */
public record SbatchSettings(Map<String, String> options) {
    private static final List<String> OPTIONS = List.of(
            "job-name",
            "partition",
            "account",
            "qos",
            "nodes",
            "gpus-per-node",
            "gpu-type",
            "cpus-per-node",
            "mem",
            "time",
            "command",
            "image",
            "mounts",
            "workdir",
            "container",
            "launcher",
            "ib-hca",
            "slot");

    public static SbatchSettings read(Section sbatch) {
        Map<String, String> options = new LinkedHashMap<>();
        OPTIONS.forEach(option -> sbatch.text(option).ifPresent(value -> options.put(option, value)));
        return new SbatchSettings(Collections.unmodifiableMap(options));
    }
}
