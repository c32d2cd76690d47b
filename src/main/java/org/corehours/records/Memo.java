package org.corehours.records;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Caches what a text was parsed to. Names and allocations repeat from job to job, and parsing them takes longer than
 * looking them up.
 */
final class Memo<T> {
    private static final int MOST_ENTRIES = 30_000;
    private static final int LONGEST_TEXT = 255;

    private final Map<String, T> known = new HashMap<>();
    private final Function<String, T> parser;

    Memo(Function<String, T> parser) {
        this.parser = parser;
    }

    T of(String text) {
        T value = known.get(text);
        if (value == null) {
            value = parser.apply(text);
            if (known.size() == MOST_ENTRIES) {
                known.clear();
            }
            if (text.length() <= LONGEST_TEXT) {
                known.put(text, value);
            }
        }
        return value;
    }
}
