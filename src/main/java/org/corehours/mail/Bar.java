package org.corehours.mail;

import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Numbers;

/** A bar whose length is a whole percentage. HTML mail draws it as two table cells, and text draws it with characters. */
public record Bar(int length) {
    /** The bar in a table of the centre's page, whose length has decimals. */
    public record TableBar(String length) {
        public static TableBar of(long part, long whole) {
            return new TableBar(Numbers.forMarkup(percent((double) part, (double) whole, 0.5)));
        }
    }

    public static Bar of(double part, double whole) {
        return new Bar((int) Math.rint(percent(part, whole, 1)));
    }

    /** Any amount above 0 gets at least the shortest length, so that the reader can see it. */
    private static double percent(double part, double whole, double shortest) {
        return part <= 0 || whole <= 0 ? 0 : Math.max(shortest, Math.min(100, 100 * part / whole));
    }

    int rest() {
        return 100 - length;
    }

    String drawn() {
        return "#".repeat((length + 4) / 5);
    }

    String gauge() {
        return "[" + StringUtils.rightPad(drawn(), 20, '.') + "]";
    }
}
