package org.corehours.usage;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A name that fits a table column. */
public final class ShortName {
    private static final Set<String> SUFFIXES = Set.of("Jr.", "Jr", "II", "III", "IV");
    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
    private static final int LONGEST = 14;

    private ShortName() {}

    /** The first and last word; where that is too long, the first becomes an initial. */
    public static String of(String name) {
        List<String> words = SPACES.splitAsStream(name)
                .filter(word -> !word.isEmpty() && !SUFFIXES.contains(word))
                .toList();
        if (words.size() < 2) {
            return words.isEmpty() ? name.strip() : words.get(0);
        }
        // The comma of "Ada King, Jr." goes with the suffix.
        String last = words.get(words.size() - 1).replaceFirst(",$", "");
        String full = words.get(0) + " " + last;
        return full.codePointCount(0, full.length()) <= LONGEST
                ? full
                : Character.toString(full.codePointAt(0)) + ". " + last;
    }
}
