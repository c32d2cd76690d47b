package org.corehours.alerts;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.corehours.settings.Section;

/** Where {@code watch} publishes the balances, and whether it does so even if Slurm keeps them private. */
public record PublishSettings(Optional<Path> folder, boolean ignoresPrivateData) {
    static final PublishSettings NOTHING = new PublishSettings(Optional.empty(), false);

    /** The files that {@code watch} has published. Other programs may keep their own files in the folder. */
    public List<Path> files() {
        return folder.stream()
                .flatMap(path -> new PublishedFolder(path).files())
                .toList();
    }

    public static PublishSettings read(Section section) {
        return new PublishSettings(section.file("folder"), section.flag("ignore-private-data", false));
    }
}
