package org.corehours.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.corehours.platform.Disk;

/** The base paths that earlier releases wrote. A committed copy is never replaced. */
public final class Releases {
    public static final Path COPIES = Path.of("src/test/resources/releases");

    private Releases() {}

    /** Writes what a base path has stored, for {@code -Dcorehours.release=VERSION}. */
    public static void pack(String copy, MailingSite site) {
        Path file = COPIES.resolve(copy + ".zip");
        assertThat(file).doesNotExist();
        Disk.write(file, out -> {
            var zip = new ZipOutputStream(out);
            for (var stored : site.contents(".").entrySet()) {
                if (stored.getKey()
                        .matches("state/(corehours.mv.db|format|journal|closed-bills.json)|archive/(?!scripts/).*")) {
                    zip.putNextEntry(new ZipEntry(stored.getKey()));
                    zip.write(stored.getValue().getBytes(ISO_8859_1));
                }
            }
            zip.finish();
        });
    }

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
