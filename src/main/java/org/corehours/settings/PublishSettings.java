package org.corehours.settings;

import java.nio.file.Path;
import java.util.Optional;

/** Where {@code watch} publishes the balances, and whether it does so even if Slurm keeps them private. */
public record PublishSettings(Optional<Path> folder, boolean ignoresPrivateData) {
    public static final PublishSettings NOTHING = new PublishSettings(Optional.empty(), false);

    static PublishSettings read(Section section) {
        return new PublishSettings(section.file("folder"), section.flag("ignore-private-data", false));
    }
}
