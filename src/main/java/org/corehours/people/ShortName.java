package org.corehours.people;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A name that fits a table column. */
public final class ShortName {
    /** Words that belong to the family name that follows them. */
    static final Set<String> PARTICLES = Set.of(
            "van", "von", "vom", "der", "den", "ter", "ten", "te", "'t", "zu", "zur", "af", "de", "del", "della",
            "degli", "di", "da", "das", "do", "dos", "du", "des", "la", "le", "las", "los", "al", "el", "bin", "bint",
            "ibn", "st.");

    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
    private static final int LONGEST = 14;

    private ShortName() {}

    /** Returns the first name and the family name. If that is too long, the first name becomes an initial. */
    public static String of(String name) {
        Optional<WholeName.Reversed> reversed = WholeName.reversed(name);
        String spoken =
                reversed.map(parts -> parts.given() + " " + parts.family()).orElse(WholeName.withoutNote(name));
        String[] aroundComma = spoken.split(",", -1);
        boolean hasDegree = aroundComma.length > 1 && WholeName.isDegreeAfter(aroundComma[0], aroundComma[1].strip());
        List<String> words = words(hasDegree ? aroundComma[0] : spoken);
        if (words.size() < 2) {
            return words.isEmpty() ? name.strip() : words.get(0).replaceFirst("(?<=.),$", "");
        }
        // Without a comma, a family name of two words cannot be told from a middle name and a family name.
        int start = Math.max(
                1,
                words.size()
                        - Math.max(
                                1,
                                reversed.map(parts -> words(parts.family()).size())
                                        .orElse(1)));
        while (start > 1 && PARTICLES.contains(words.get(start - 1).toLowerCase(Locale.ROOT))) {
            start--;
        }
        // The comma in "Ada King, Jr." is dropped together with the suffix.
        String family = String.join(" ", words.subList(start, words.size())).replaceFirst(",$", "");
        String full = words.get(0) + " " + family;
        return full.codePointCount(0, full.length()) <= LONGEST
                ? full
                : Character.toString(full.codePointAt(0)) + ". " + family;
    }

    private static List<String> words(String name) {
        return SPACES.splitAsStream(name)
                .filter(word -> !word.isEmpty() && !WholeName.isSuffix(word))
                .toList();
    }
}
