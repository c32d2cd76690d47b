package org.corehours.app.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.corehours.ledger.EarlierHistory;
import org.corehours.mail.OutboxErasure;
import org.corehours.people.Eraser;
import org.corehours.platform.Disk;

/** One file in the archive or in the published folder. A kept copy, such as {@code NAME.csv.1}, is of the same kind as its original. */
record StoredFile(Path path) {
    /** How a file names people. */
    enum Kind {
        TABLE(".*\\.csv(\\.gz)?"),
        JSON(".*\\.json"),
        RECEIPT("receipts/.*\\.txt"),
        NOTE("coverage/.*\\.txt"),
        REJECTED(".*/rejected_.*\\.txt"),
        METRICS(".*\\.prom"),
        /** These have job ids, checksums, funds and times, and name nobody. */
        IMPERSONAL("scripts/.*\\.(sh|sbatch)|watch/.*|.*/format|.*/daily-since\\.txt"),
        FOREIGN("(?s).*");

        /** Matches the file's folder and its name. */
        private final String form;

        Kind(String form) {
            this.form = form + "(\\.\\d+)?";
        }
    }

    /** The files in a folder and below it. Links are followed, because a site may keep a part of its archive on another disk. */
    static Stream<Path> below(Path path) {
        return Files.isDirectory(path)
                ? Disk.list(path).stream().flatMap(StoredFile::below)
                : Stream.of(path).filter(Files::isRegularFile);
    }

    Kind kind() {
        String name =
                requireNonNull(path.toAbsolutePath().normalize().getParent()).getFileName() + "/" + path.getFileName();
        return Stream.of(Kind.values())
                .filter(kind -> name.matches(kind.form))
                .findFirst()
                .orElseThrow();
    }

    byte[] bytes() {
        return Disk.contents(path).orElseThrow();
    }

    private boolean isPacked() {
        return path.toString().matches("(?s).*\\.gz(\\.\\d+)?");
    }

    /** Of a damaged gzip file, this is as much as can be read. */
    String text() {
        if (!isPacked()) {
            return new String(bytes(), UTF_8);
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes()), 1 << 16)) {
            in.transferTo(text);
            return text.toString(UTF_8);
        } catch (IOException damaged) {
            // Without its last line break, the text still shows that it is not whole.
            return text.toString(UTF_8).stripTrailing();
        }
    }

    /** The file's new contents. The result is empty if the file does not have the person, or is not one of corehours's. */
    Optional<byte[]> erased(Eraser eraser, EarlierHistory earlier) {
        String old = text();
        String fresh = switch (kind()) {
            case TABLE -> mayHave(old, eraser.traces().netid()) ? new Table(old).erase(eraser) : old;
            case JSON -> new JsonFields(eraser).erase(old);
            case RECEIPT -> new OutboxErasure(eraser).inReceipt(old);
            case NOTE -> earlier.changedNote(old, new JsonFields(eraser)::erase);
            case REJECTED -> eraser.inText(old);
            case METRICS -> eraser.inLabel(old);
            case IMPERSONAL, FOREIGN -> old;
        };
        return fresh.equals(old) ? Optional.empty() : Optional.of(bytesOf(fresh));
    }

    static boolean mayHave(String text, String netid) {
        return text.toLowerCase(Locale.ROOT).contains(netid.toLowerCase(Locale.ROOT));
    }

    private byte[] bytesOf(String text) {
        if (!isPacked()) {
            return text.getBytes(UTF_8);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
