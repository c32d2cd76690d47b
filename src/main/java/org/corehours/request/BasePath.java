package org.corehours.request;

import java.nio.file.Path;
import org.corehours.archive.Archive;

/** The folder in which a site keeps what corehours stores. */
public record BasePath(Path root) {
    public Path state() {
        return root.resolve("state");
    }

    public Path notices() {
        return root.resolve("notices");
    }

    public Archive archive() {
        return new Archive(root.resolve("archive"));
    }
}
