package org.corehours.request;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import org.corehours.archive.Archive;
import org.corehours.archive.BillRegister;
import org.corehours.settings.Settings;

/** The folder in which a site keeps what corehours stores. */
public record BasePath(Path root) {
    public Path state() {
        return root.resolve("state");
    }

    /** The cache of sums, which may be deleted. */
    public Path sums() {
        return state().resolve("sums");
    }

    /** The zone in which the site's days begin: the one in its settings, or else the one that the store has recorded. */
    public Optional<ZoneId> zone(Settings settings) {
        return settings.site().timezone().or(archive()::zone);
    }

    public Path notices() {
        return root.resolve("notices");
    }

    public BillRegister billRegister() {
        return new BillRegister(archive(), state());
    }

    public Archive archive() {
        return new Archive(root.resolve("archive"));
    }
}
