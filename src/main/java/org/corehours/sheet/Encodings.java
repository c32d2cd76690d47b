package org.corehours.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Optional;

/** Tells how a text file was saved. */
public final class Encodings {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    private Encodings() {}

    /** UTF-16 shows by its byte-order mark, or by the zero in every second byte of Latin text. */
    public static Optional<Charset> utf16(byte[] head) {
        if (head.length < 2) {
            return Optional.empty();
        }
        int mark = (head[0] & 0xff) << 8 | (head[1] & 0xff);
        int[] zeros = new int[2];
        int sample = Math.min(head.length, 512);
        for (int i = 0; i < sample; i++) {
            zeros[i % 2] += head[i] == 0 ? 1 : 0;
        }
        if (mark == 0xfffe || (zeros[1] > sample / 3 && zeros[0] <= sample / 50)) {
            return Optional.of(StandardCharsets.UTF_16LE);
        }
        if (mark == 0xfeff || (zeros[0] > sample / 3 && zeros[1] <= sample / 50)) {
            return Optional.of(StandardCharsets.UTF_16BE);
        }
        return Optional.empty();
    }

    /** A whole file, without its byte-order mark. A line pasted in from Windows spoils no other line. */
    public static String decodeFile(byte[] bytes) {
        String text = utf16(bytes).map(charset -> new String(bytes, charset)).orElseGet(() -> decodeLines(bytes));
        return text.replace("\ufeff", "");
    }

    private static String decodeLines(byte[] bytes) {
        StringBuilder text = new StringBuilder(bytes.length);
        int from = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == '\n' || i == bytes.length - 1) {
                text.append(decode(bytes, from, i + 1));
                from = i + 1;
            }
        }
        return text.toString();
    }

    /** macOS can store an accent as a character of its own. */
    public static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** UTF-8 where it is valid, and otherwise Windows-1252. */
    public static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        boolean valid =
                text.indexOf('\ufffd') < 0 || Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, from, to));
        return valid ? text : new String(bytes, from, to - from, WINDOWS);
    }
}
