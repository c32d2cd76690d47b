package org.corehours.sacct.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.NonDetectingEncodingDetector;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.txt.BOMDetector;

/** Opens an export as text, and unpacks it if it is gzipped. */
public final class ExportText {
    static final int BLOCK = 1 << 16;

    /**
     * An export is UTF-8 unless a byte-order mark says otherwise, and a bad byte becomes U+FFFD. The encoding is not
     * guessed, because one stray byte in a job's name would then change how everyone's names are read.
     */
    private static final EncodingDetector ENCODING =
            new CompositeEncodingDetector(List.of(new BOMDetector(), new NonDetectingEncodingDetector(UTF_8)));

    private ExportText() {}

    public static BufferedReader open(Path file) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(file), BLOCK);
        try {
            if (isGzip(in)) {
                // The JDK's reader takes a damaged second member for the end of the file.
                in = new BufferedInputStream(
                        GzipCompressorInputStream.builder()
                                .setInputStream(in)
                                .setDecompressConcatenated(true)
                                .get(),
                        BLOCK);
            }
            return new BufferedReader(new InputStreamReader(in, ENCODING.detect(in, new Metadata())), BLOCK);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Returns the next block of an opened export, and leaves that block unread. */
    public static String head(BufferedReader in) throws IOException {
        char[] head = new char[BLOCK];
        in.mark(BLOCK + 1);
        int length = IOUtils.read(in, head);
        in.reset();
        return new String(head, 0, length);
    }

    private static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        byte[] signature = in.readNBytes(2);
        in.reset();
        return GzipCompressorInputStream.matches(signature, signature.length);
    }
}
