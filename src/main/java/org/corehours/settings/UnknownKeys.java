package org.corehours.settings;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the keys that no code has asked for, and suggests the key that each may stand for. */
record UnknownKeys(Section root) {
    private static final int MOST_TYPING_ERRORS = 2;

    /** Call this method after all keys have been read. */
    void addTo(Problems problems) {
        root.tree()
                .forEach(section -> section.unaskedKeys()
                        .forEach(key -> problems.add(
                                section.lineOf(key),
                                "unknown key " + section.name(key) + "; did you mean " + nearest(section, key) + "?")));
    }

    /** Returns the full names of the keys that have been asked for, in all sections. */
    SortedSet<String> known() {
        return root.tree()
                .flatMap(section -> section.askedKeys().map(section::name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /**
     * Suggests a similar key in the same section. If there is none, it suggests the same key in another section,
     * because the indentation may be wrong.
     */
    private String nearest(Section section, String key) {
        ToIntFunction<String> distance =
                known -> LevenshteinDistance.getDefaultInstance().apply(known, key.toLowerCase(Locale.ROOT));
        // Of two keys that are equally near, the one that starts in the same way is more likely.
        Optional<String> sibling = section.askedKeys()
                .min(Comparator.comparingInt(distance).thenComparing(known -> !key.startsWith(known.substring(0, 1))));
        return sibling.filter(known -> distance.applyAsInt(known) <= MOST_TYPING_ERRORS)
                .map(section::name)
                .or(() -> known().stream()
                        .filter(known -> known.equals(key) || known.endsWith("." + key))
                        .findFirst())
                .or(() -> sibling.map(section::name))
                .orElse("to leave it out");
    }
}
