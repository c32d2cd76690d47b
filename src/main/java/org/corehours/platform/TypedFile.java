package org.corehours.platform;

import com.glaforge.i18n.io.SmartEncodingInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/**
 * Reads a file that a person maintains by hand. A file over the given limits is refused, because it must be the wrong
 * file.
 */
public final class TypedFile {
    private static final int MOST_MEGABYTES_OF_TEXT = 4;
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** The library does not examine the last six bytes of its buffer, so the buffer must be longer than the file. */
    private static final int UNEXAMINED_BYTES = 6;

    private TypedFile() {}

    /** Reads a short text, such as a template or a password. */
    public static String read(Path file) throws IOException {
        return decode(file, bytes(file, MOST_MEGABYTES_OF_TEXT), "text");
    }

    public static String read(Path file, int mostMegabytes, int longestLine) {
        try {
            String text =
                    decode(file, bytes(file, mostMegabytes), file.toString().endsWith(".yml") ? "text" : "CSV");
            long before =
                    text.lines().takeWhile(line -> line.length() <= longestLine).count();
            if (before < text.lines().count()) {
                throw Failure.badInput(
                        file + ":" + (before + 1) + ": the line is over the limit of " + longestLine + " characters");
            }
            return text;
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        }
    }

    private static byte[] bytes(Path file, int mostMegabytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((mostMegabytes << 20) + 1);
            if (bytes.length > mostMegabytes << 20) {
                throw Failure.badInput(file + ": the file is over the limit of " + mostMegabytes + " MiB");
            }
            return bytes;
        }
    }

    /**
     * Returns the text without byte-order marks, of which concatenated files have several. The library follows a
     * byte-order mark, or else takes UTF-8 if the bytes are valid in it, or else Windows-1252. Detectors that count
     * letters are no use here, because one accented name is too little for them.
     */
    private static String decode(Path file, byte[] bytes, String format) throws IOException {
        try (Reader reader = new SmartEncodingInputStream(
                        new ByteArrayInputStream(bytes), bytes.length + UNEXAMINED_BYTES, WINDOWS_1252)
                .getReader()) {
            String text = IOUtils.toString(reader);
            int nul = text.indexOf('\0');
            if (nul >= 0) {
                throw Failure.badInput(
                        file + ":" + text.substring(0, nul + 1).lines().count()
                                + ": a NUL character shows that this is a binary file; save it as " + format
                                + " in UTF-8 (UTF-16 is read only with a byte-order mark)");
            }
            return text.replace("\ufeff", "");
        }
    }
}
