package org.corehours.batch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;

/** The rejected records, one on each line. They are kept on disk because there can be millions. */
final class RejectedFile {
    private static final int BUFFER_CHARS = 1 << 16;

    private final Path file;
    private final StringBuilder unwritten = new StringBuilder();

    RejectedFile(Path file) {
        this.file = file;
    }

    /** Drops the lines that a killed process added after its last checkpoint. */
    void keepFirst(long count) {
        Disk.write(file, out -> {
            try (Stream<String> lines =
                    count > 0 && Files.exists(file) ? Files.lines(file, ISO_8859_1) : Stream.empty()) {
                for (Iterator<String> kept = lines.limit(count).iterator(); kept.hasNext(); ) {
                    out.write((kept.next() + "\n").getBytes(ISO_8859_1));
                }
            }
        });
    }

    void add(String rejection) {
        unwritten.append(rejection.replace('\n', ' ').replace('\r', ' ')).append('\n');
        if (unwritten.length() > BUFFER_CHARS) {
            flush();
        }
    }

    void flush() {
        try {
            Files.write(file, unwritten.toString().getBytes(UTF_8), StandardOpenOption.APPEND);
            unwritten.setLength(0);
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }
}
