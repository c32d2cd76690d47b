package org.corehours.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Says whose report some hours belong in. */
public interface Readership {
    /** Returns nothing if the hours belong in nobody's report. */
    Optional<Party> readerOf(NetId user, Optional<Party> sponsor);

    default <T> SortedMap<Party, List<T>> group(
            List<T> items, Function<T, NetId> user, Function<T, Optional<Party>> sponsor) {
        SortedMap<Party, List<T>> own = new TreeMap<>();
        items.forEach(item -> readerOf(user.apply(item), sponsor.apply(item))
                .ifPresent(reader ->
                        own.computeIfAbsent(reader, absent -> new ArrayList<>()).add(item)));
        return own;
    }
}
