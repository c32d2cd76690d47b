package org.corehours.records;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.corehours.platform.Failure;

/** An export on disk, and what to call it in messages. */
public record ExportFile(Path path, String name) {

    String checksum() {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(path), new CRC32C())) {
            return in.transferTo(OutputStream.nullOutputStream()) + ":"
                    + in.getChecksum().getValue();
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + name, e);
        }
    }
}
