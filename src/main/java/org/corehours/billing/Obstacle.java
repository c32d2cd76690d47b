package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.platform.Names;

/** Why some lines should not be billed as they are. Each kind is a safeguard of the same name. */
record Obstacle(Kind kind, String reason) {
    private static final int MOST_NAMED = 5;

    /** The safeguards that look at a bill's lines. */
    enum Kind {
        HISTORY,
        RUNAWAY,
        UNPRICED,
        FUNDS
    }

    /** There is no obstacle if there are no names. */
    static Stream<Obstacle> naming(Kind kind, YearMonth month, String start, Stream<String> names) {
        List<String> sorted = names.distinct().sorted().toList();
        return sorted.isEmpty()
                ? Stream.empty()
                : Stream.of(new Obstacle(kind, "in " + month + ", " + start + Names.some(sorted, MOST_NAMED)));
    }
}
