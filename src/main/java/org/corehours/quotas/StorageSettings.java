package org.corehours.quotas;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.corehours.settings.Section;
import org.corehours.usage.NetId;

/** The source of the quota figures, and the filesets that go into each report. */
public record StorageSettings(
        PrometheusSettings prometheus,
        Optional<Path> file,
        Optional<Path> uids,
        List<Project> projects,
        List<Scratch> scratch) {

    /** A fileset that one sponsor owns. */
    public record Project(NetId sponsor, String filesystem, String fileset, String label) {}

    /** A fileset that everyone on a cluster shares. */
    record Scratch(String cluster, String filesystem, String fileset, String label) {}

    public static StorageSettings read(Section section) {

        StorageSettings storage = new StorageSettings(
                PrometheusSettings.read(section),
                section.file("file"),
                section.file("uids"),
                section.items(
                        "projects",
                        item -> new Project(
                                item.netid("sponsor"), item.required("filesystem"), fileset(item), label(item))),
                section.items(
                        "scratch",
                        item -> new Scratch(
                                item.required("cluster"), item.required("filesystem"), fileset(item), label(item))));
        if (storage.prometheus().url().isPresent() && storage.file().isPresent()) {
            section.problem("takes prometheus or file, not both");
        }
        return storage;
    }

    /** The fileset is empty for a file system that does not keep its quotas by fileset. */
    private static String fileset(Section item) {
        return item.text("fileset").orElse("");
    }

    private static String label(Section item) {
        return item.text("label")
                .orElseGet(() -> item.required("filesystem") + (fileset(item).isEmpty() ? "" : "/" + fileset(item)));
    }
}
