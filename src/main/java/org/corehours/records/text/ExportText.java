package org.corehours.records.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Opens an export as UTF-8, and unpacks it if it is gzipped. */
public final class ExportText {
    static final int BLOCK = 1 << 16;

    private ExportText() {}

    /**
     * An export is UTF-8 unless a byte-order mark says otherwise, and a bad byte becomes U+FFFD. The encoding is not
     * guessed, because one stray byte in a job's name would then change how everyone's names are read.
     */
    public static InputStream open(Path file) throws IOException {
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
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(in)
                    .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            return new BufferedInputStream(
                    marked.hasBOM()
                            ? ReaderInputStream.builder()
                                    .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
                                    .setCharset(UTF_8)
                                    .get()
                            : marked,
                    BLOCK);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Returns the next block of an opened export, and leaves that block unread. */
    public static String head(InputStream in) throws IOException {
        in.mark(BLOCK);
        byte[] head = in.readNBytes(BLOCK);
        in.reset();
        return new String(head, UTF_8);
    }

    private static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        byte[] signature = in.readNBytes(2);
        in.reset();
        return GzipCompressorInputStream.matches(signature, signature.length);
    }
}
