package org.corehours.platform;

import java.util.Map;

/** The short phrases of {@code phrases.words}, from which subjects, notices and some template fields are made. */
public interface Phrases {
    /** Fills in the named phrase. The result is not escaped, because the template that shows it does that. */
    String get(String name, Map<String, ?> fields);

    default String get(String name) {
        return get(name, Map.of());
    }
}
