package org.corehours.alerts;

import java.nio.file.Path;
import java.util.Optional;
import org.corehours.settings.Section;

/** Where {@code watch} publishes the balances, and whether it does so even if Slurm keeps them private. */
public record PublishSettings(Optional<Path> folder, boolean ignoresPrivateData) {
    static final PublishSettings NOTHING = new PublishSettings(Optional.empty(), false);

    public static PublishSettings read(Section section) {
        return new PublishSettings(section.file("folder"), section.flag("ignore-private-data", false));
    }
}
