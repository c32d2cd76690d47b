package org.corehours.centre;

import org.corehours.text.Numbers;

/** A bar in a table's cell, with its length in percent. */
record TableBar(String length) {
    private static final double SHORTEST = 0.5;

    /** Anything above nothing shows. */
    static TableBar of(long part, long whole) {
        return new TableBar(
                part <= 0 || whole <= 0
                        ? "0"
                        : Numbers.plain(Math.max(SHORTEST, Math.min(100, 100 * (double) part / (double) whole))));
    }
}
