package org.corehours.people;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name in the order in which it is spoken. Active Directory often has the family name first. */
final class WholeName {
    private static final Set<String> SUFFIXES = Set.of(
            "Jr", "JR", "Sr", "SR", "II", "III", "IV", "PhD", "MD", "DPhil", "ScD", "MSc", "MBA", "MPH", "DVM", "DDS",
            "Esq", "FRS", "RN", "PE", "PharmD", "EdD", "MS", "BSc");
    private static final Pattern COMMA = Pattern.compile("\\p{Z}*,\\p{Z}*");
    private static final Pattern SPACES = Pattern.compile("\\p{Z}+");
    private static final Pattern ONLY_NAMES = Pattern.compile("[\\p{L}\\p{M}\\p{Z}.,'’-]+");

    static final String ONE_NOTE = "(?:\\([^()]*\\)|\\[[^\\[\\]]*\\])";

    /** Matches the notes after a name, as in "Hopper, Grace (Physics) [E]". */
    private static final Pattern NOTE = Pattern.compile("(?<=\\S)(?: " + ONE_NOTE + "){1,5}$");

    /** Matches a degree that the list lacks, such as MEng or CPA. Initials do not match, because they have dots. */
    private static final Pattern DEGREE = Pattern.compile("\\p{Lu}{2}\\p{L}{1,4}");

    /** A name that was written as "Family, Given". */
    record Reversed(String given, String family, String ending) {}

    private WholeName() {}

    /** Reorders a name that is clearly "Family, Given", with or without suffixes. Any other name stays as it is. */
    static String of(String name) {
        return reversed(name)
                .map(parts -> parts.given() + " " + parts.family() + parts.ending())
                .orElse(name);
    }

    static Optional<Reversed> reversed(String name) {
        String bare = withoutNote(name);
        if (!ONLY_NAMES.matcher(bare).matches()) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>();
        StringBuilder suffixes = new StringBuilder();
        COMMA.splitAsStream(bare.strip()).filter(part -> !part.isEmpty()).forEach(part -> {
            if (SPACES.splitAsStream(part).allMatch(WholeName::isSuffix)
                    || (parts.size() == 1 && isDegreeAfter(parts.get(0), part))) {
                suffixes.append(", ").append(part);
            } else {
                parts.add(part);
            }
        });
        if (parts.size() != 2) {
            return Optional.empty();
        }
        String given = parts.get(1);
        int lastSpace = given.lastIndexOf(' ');
        if (lastSpace > 0 && isSuffix(given.substring(lastSpace + 1))) {
            suffixes.insert(0, given.substring(lastSpace));
            given = given.substring(0, lastSpace);
        }
        return Optional.of(new Reversed(given, parts.get(0), suffixes + name.substring(bare.length())));
    }

    /** After a single word, or after a name in capitals, a word that looks like a degree may be the given name. */
    static boolean isDegreeAfter(String before, String word) {
        return DEGREE.matcher(word).matches()
                && SPACES.matcher(before).find()
                && before.chars().anyMatch(Character::isLowerCase);
    }

    static String withoutNote(String name) {
        Matcher note = NOTE.matcher(name);
        return note.find() ? name.substring(0, note.start()) : name;
    }

    static boolean isSuffix(String word) {
        return SUFFIXES.contains(word.replace(".", "").replace(",", ""));
    }
}
