package org.corehours.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.NonDetectingEncodingDetector;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.txt.UniversalEncodingDetector;
import org.corehours.host.Failure;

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

    /** Returns the text without byte-order marks. Tika looks at the whole file, since its only accent may come last. */
    private static String decode(Path file, byte[] bytes, String format) throws IOException {
        UniversalEncodingDetector universal = new UniversalEncodingDetector();
        universal.setMarkLimit(Integer.MAX_VALUE);
        // Without this hint, Tika chooses ISO-8859-1, which lacks the typographic apostrophe and the euro sign.
        Metadata hint = new Metadata();
        hint.set(Metadata.CONTENT_TYPE, "text/plain; charset=windows-1252");
        Charset charset = new CompositeEncodingDetector(List.of(universal, new NonDetectingEncodingDetector(UTF_8)))
                .detect(new ByteArrayInputStream(bytes), hint);
        String text = new String(bytes, charset).replace("\ufeff", "");
        if (text.indexOf('\0') >= 0) {
            throw Failure.badInput(file + ": this is a binary file; save it as "
                    + format
                    + " in UTF-8 (UTF-16 is read only with a byte-order mark)");
        }
        return text;
    }
}
