package org.corehours.records.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A line cut at its delimiters. Most fields are never read, so they are cut out only when asked for. */
final class Fields {
    private final String text;
    private final int delimiterLength;
    private final boolean quoted;

    /** Holds the offset at which each field starts, and then the offset at which a further field would start. */
    private final int[] starts;

    private final int size;

    private Fields(String text, int delimiterLength, boolean quoted, int[] starts, int size) {
        this.text = text;
        this.delimiterLength = delimiterLength;
        this.quoted = quoted;
        this.starts = starts;
        this.size = size;
    }

    static Fields split(String line, String delimiter, boolean quoted) {
        int[] starts = new int[28];
        int size = 1;
        char first = delimiter.charAt(0);
        boolean single = delimiter.length() == 1;
        for (int at = line.indexOf(first); at >= 0; at = line.indexOf(first, at + 1)) {
            if (single || line.startsWith(delimiter, at)) {
                if (size + 1 == starts.length) {
                    starts = Arrays.copyOf(starts, starts.length * 2);
                }
                starts[size++] = at + delimiter.length();
                at += delimiter.length() - 1;
            }
        }
        starts[size] = line.length() + delimiter.length();
        return new Fields(line, delimiter.length(), quoted, starts, size);
    }

    static Fields of(List<String> values) {
        int[] starts = new int[values.size() + 1];
        for (int i = 0; i < values.size(); i++) {
            starts[i + 1] = starts[i] + values.get(i).length();
        }
        return new Fields(String.join("", values), 0, false, starts, values.size());
    }

    boolean isOf(String line) {
        return text.equals(line);
    }

    int size() {
        return size;
    }

    int length() {
        return text.length();
    }

    /** Returns a field without the spaces around it. */
    String get(int index) {
        if (starts[index + 1] - delimiterLength == starts[index]) {
            return "";
        }
        String value = span(index, index).trim();
        if (!quoted) {
            return value;
        }
        boolean inQuotes = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
        return inQuotes ? value.substring(1, value.length() - 1) : value;
    }

    boolean startsWithDigit(int index) {
        return index < size && starts[index] < text.length() && Values.isDigit(text.charAt(starts[index]));
    }

    /** Returns several fields unchanged, with the delimiters between them. */
    String span(int first, int last) {
        return text.substring(starts[first], starts[last + 1] - delimiterLength);
    }

    List<String> all() {
        return IntStream.range(0, size).mapToObj(this::get).toList();
    }

    long filled() {
        return IntStream.range(0, size).filter(index -> !get(index).isEmpty()).count();
    }
}
