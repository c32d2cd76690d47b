package org.corehours.records.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the lines of an export, with look-ahead. */
public final class Lines {
    static final int LONGEST = 4 << 20;

    private static final int BLOCK = ExportText.BLOCK;
    private static final int MOST_BYTES_HELD = 3;
    private static final String BYTE_ORDER_MARK = "\ufeff";

    /** If a line is too long, its text is empty. */
    record Line(long number, String text, boolean tooLong) {}

    private final InputStream in;
    private final char newline;
    private final List<Line> ahead = new ArrayList<>();
    private final byte[] buffer = new byte[BLOCK + MOST_BYTES_HELD];

    /** How many bytes at the start of the buffer were left over from the last block. */
    private int held;

    private String block = "";
    private int start;
    private long number;

    Lines(InputStream in) throws IOException {
        this.in = in;
        String head = ExportText.head(in);
        // Excel for the Mac ends its lines with a carriage return alone.
        this.newline =
                head.contains("\r") && !head.contains("\n") && head.indexOf('\r') < head.length() - 1 ? '\r' : '\n';
    }

    /** Joins each accent to its letter, because macOS can store an accent as a character of its own. */
    public static String asText(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** Returns the start of a line or field in quotes, for a message. */
    public static String quoted(String text) {
        return '"' + asText(text.length() > 60 ? text.substring(0, 60) + "..." : text) + '"';
    }

    /** Returns the line that comes {@code distance} lines after the next one, or null if the file ends before it. */
    @Nullable
    Line peek(int distance) throws IOException {
        while (ahead.size() <= distance) {
            Line line = read();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.get(distance);
    }

    /** Skips lines that have been peeked at. */
    void skip(int count) {
        if (count == 1) {
            ahead.remove(0);
        } else {
            ahead.subList(0, count).clear();
        }
    }

    private @Nullable Line read() throws IOException {
        int end = block.indexOf(newline, start);
        if (end >= 0) {
            return line(takeUpTo(end), false);
        }
        StringBuilder text = new StringBuilder();
        boolean overflowed = false;
        do {
            text.append(block, start, block.length());
            if (text.length() > LONGEST) {
                overflowed = true;
                text.setLength(0);
            }
            if (!readBlock()) {
                return overflowed || !text.isEmpty() ? line(text.toString(), overflowed) : null;
            }
            end = block.indexOf(newline);
        } while (end < 0);
        return line(text.append(takeUpTo(end)).toString(), overflowed);
    }

    private String takeUpTo(int lineEnd) {
        String text = block.substring(start, lineEnd);
        start = lineEnd + 1;
        return text;
    }

    private Line line(String text, boolean overflowed) {
        // Each of several concatenated files keeps its byte-order mark.
        int first = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
        int last = text.length();
        while (last > first && text.charAt(last - 1) == '\r') {
            last--;
        }
        boolean tooLong = overflowed || last > LONGEST;
        return new Line(++number, tooLong ? "" : text.substring(first, last), tooLong);
    }

    /** Decodes the bytes straight into a string, which takes a third of the time that a Reader needs. */
    private boolean readBlock() throws IOException {
        int read = in.read(buffer, held, BLOCK);
        int length = held + Math.max(0, read);
        int whole = read < 0 ? length : endOfWholeCharacters(length);
        block = new String(buffer, 0, whole, UTF_8);
        start = 0;
        held = length - whole;
        System.arraycopy(buffer, whole, buffer, 0, held);
        return read >= 0 || whole > 0;
    }

    /** The first byte of a character of several bytes begins with two set bits. Its other bytes may be in the next block. */
    private int endOfWholeCharacters(int length) {
        for (int at = length - 1; at >= Math.max(0, length - MOST_BYTES_HELD); at--) {
            if ((buffer[at] & 0xc0) == 0xc0) {
                return at;
            }
        }
        return length;
    }
}
