package org.corehours.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The base paths that earlier releases wrote. A committed copy is never replaced. */
public final class Releases {
    public static final Path COPIES = Path.of("src/test/resources/releases");

    private Releases() {}

    public static void unpack(String copy, Site into) {
        try (var zip = new ZipInputStream(Files.newInputStream(COPIES.resolve(copy + ".zip")))) {
            for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
                into.write(file.getName(), zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
