package org.corehours.platform;

import java.util.Collection;
import java.util.stream.Collectors;

/** Keeps a message short, however many things it is about. */
public final class Names {
    public static final int MOST_NAMED = 10;

    private Names() {}

    public static String some(Collection<?> all) {
        return some(all, MOST_NAMED);
    }

    /** Names the first few things, and counts the rest: {@code ada, grace and 3 more}. */
    public static String some(Collection<?> all, int most) {
        return all.stream().limit(most).map(Object::toString).collect(Collectors.joining(", "))
                + (all.size() > most ? " and " + (all.size() - most) + " more" : "");
    }
}
