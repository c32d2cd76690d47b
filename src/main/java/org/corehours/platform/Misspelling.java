package org.corehours.platform;

import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Recognises a heading with one slip of the hand. Its column would otherwise be left out, and a bill or a report would be wrong. */
final class Misspelling {

    /** One changed letter often turns a shorter word into another real word. */
    private static final int SHORTEST = 4;

    private Misspelling() {}

    /** Whether one letter is added, lost or changed, or two neighbours are swapped. */
    static boolean isOf(String typed, String heading) {
        return heading.length() >= SHORTEST && new DamerauLevenshteinDistance(1).apply(typed, heading) == 1;
    }
}
