package org.corehours.sheet;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.corehours.host.Failure;
import org.mozilla.universalchardet.ReaderFactory;

/**
 * Reads a file that a person maintains by hand. A file over the given limits is refused, because it must be the wrong
 * file.
 */
public final class TypedFile {
    private TypedFile() {}

    /** Reads a file of any size, such as a template. */
    public static String read(Path file) throws IOException {
        return decode(file, Files.readAllBytes(file), "text");
    }

    public static String read(Path file, int mostMegabytes, int longestLine) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((mostMegabytes << 20) + 1);
            if (bytes.length > mostMegabytes << 20) {
                throw Failure.badInput(file + ": the file is over the limit of " + mostMegabytes + " MiB");
            }
            String text = decode(file, bytes, file.toString().endsWith(".yml") ? "text" : "CSV");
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

    /** Returns the text without byte-order marks, of which concatenated files have several. */
    private static String decode(Path file, byte[] bytes, String format) throws IOException {
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, Charset.forName("windows-1252"))) {
            String text = IOUtils.toString(reader);
            if (text.indexOf('\0') >= 0) {
                throw notText(file, format);
            }
            return text.replace("\ufeff", "");
        } catch (UnsupportedCharsetException e) {
            throw notText(file, format);
        }
    }

    private static Failure notText(Path file, String format) {
        return Failure.badInput(file + ": this is a binary file; save it as " + format
                + " in UTF-8 (UTF-16 is read only with a byte-order mark)");
    }
}
