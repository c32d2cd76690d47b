package org.corehours.launch;

import java.nio.file.Path;

/** The folder in which a site keeps what corehours stores. */
public record BasePath(Path root) {

    public Path state() {
        return root.resolve("state");
    }

    /** The cache of sums, which may be deleted. */
    public Path sums() {
        return state().resolve("sums");
    }

    public Path notices() {
        return root.resolve("notices");
    }

    public Path archive() {
        return root.resolve("archive");
    }

    public Path receipts() {
        return archive().resolve("receipts");
    }
}
