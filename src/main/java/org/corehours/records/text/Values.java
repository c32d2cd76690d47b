package org.corehours.records.text;

import java.util.Locale;
import java.util.Set;

/** Parses sacct's values. Nothing here throws: a value that cannot be read is {@link #UNREADABLE}. */
public final class Values {
    /** The field is empty, or says in one of Slurm's ways that there is no value. */
    public static final long ABSENT = -1;

    public static final long UNREADABLE = -2;

    public static final long DAY = 86_400;
    /** A value above one of these limits is treated as damaged. */
    public static final long MOST_CPUS = 100_000_000;

    static final long MOST_BILLING = 0xffff_ffffL;
    public static final long LONGEST_RUN = 1827 * DAY;

    private static final int MOST_DIGITS = 9;
    private static final String UNITS = "KMGTPE";
    private static final Set<String> NO_VALUE =
            Set.of("none", "unknown", "unlimited", "partition_limit", "invalid", "n/a", "nan", "nat", "<na>");

    private static final int LONGEST_NO_VALUE = "partition_limit".length();

    private Values() {}

    public static boolean isAbsent(String text) {
        return text.isEmpty()
                || (!isDigit(text.charAt(0))
                        && text.length() <= LONGEST_NO_VALUE
                        && NO_VALUE.contains(text.toLowerCase(Locale.ROOT)));
    }

    /** Reads {@code 3600}, or a form that {@link Spreadsheet#whole} reads. */
    public static long whole(String text) {
        int end = endOfDigits(text, 0);
        if (end == 0 || end > 18) {
            return isAbsent(text) ? ABSENT : UNREADABLE;
        }
        // The ending ".0" is handled here for speed, because every number in an export from pandas has it.
        boolean plain = end == text.length() || (end + 2 == text.length() && text.endsWith(".0"));
        return plain ? number(text, 0, end) : Spreadsheet.whole(text);
    }

    /** Reads a whole number, which sacct may have shortened to a form such as {@code 1.50K}. */
    public static long count(String text) {
        return isShortened(text) ? size(text) : whole(text);
    }

    public static boolean isShortened(String text) {
        return !text.isEmpty() && UNITS.indexOf(text.charAt(text.length() - 1)) >= 0 && isDigit(text.charAt(0));
    }

    /** Reads {@code 62.50G}, {@code 4000Mc}, {@code 0n} or a bare number as bytes. Units are powers of 1024. */
    public static long size(String text) {
        int end = endOfDecimal(text, 0);
        if (end == 0 || end > 24) {
            return isAbsent(text) ? ABSENT : UNREADABLE;
        }
        int power = end < text.length() ? UNITS.indexOf(Character.toUpperCase(text.charAt(end))) + 1 : 0;
        String rest = text.substring(power > 0 ? end + 1 : end);
        double figure = end < 19 && endOfDigits(text, 0) == end
                ? (double) number(text, 0, end)
                : Double.parseDouble(text.substring(0, end));
        double bytes = Math.scalb(figure, 10 * power);
        return (rest.isEmpty() || rest.equals("c") || rest.equals("n")) && bytes < 0x1p62
                ? Math.round(bytes)
                : UNREADABLE;
    }

    /** Reads {@code [D-]HH:MM:SS} or {@code MM:SS.mmm} as milliseconds. */
    public static long millis(String text) {
        if (text.isEmpty()) {
            return ABSENT;
        }
        int dash = text.indexOf('-');
        long days = dash < 0 ? 0 : digits(text, 0, dash);
        long clock = 0;
        int parts = 0;
        int at = dash;
        do {
            int end = endOfDigits(text, at + 1);
            long part = end > at + 1 && end - at <= MOST_DIGITS + 1 ? number(text, at + 1, end) : UNREADABLE;
            if (part < 0 || days < 0 || (parts > 0 && part > 59) || ++parts > 3) {
                return isAbsent(text) ? ABSENT : UNREADABLE;
            }
            clock = clock * 60 + part;
            at = end;
        } while (at < text.length() && text.charAt(at) == ':');
        long fraction = fractionInMillis(text, at);
        if (fraction < 0) {
            return Spreadsheet.millis(text);
        }
        return parts < (dash < 0 ? 2 : 3) ? UNREADABLE : (days * 86_400 + clock) * 1000 + fraction;
    }

    public static long seconds(String text) {
        long millis = millis(text);
        return millis < 0 ? millis : millis / 1000;
    }

    private static long fractionInMillis(String text, int at) {
        if (at == text.length()) {
            return 0;
        }
        boolean isFraction =
                text.charAt(at) == '.' && at + 1 < text.length() && endOfDigits(text, at + 1) == text.length();
        return isFraction ? digits(text.substring(at + 1) + "00", 0, 3) : UNREADABLE;
    }

    /**
     * Whether the text is an id such as {@code 17}, {@code 17_3}, {@code 17_[4-6%2]}, {@code 15+1} or {@code 9.batch}.
     * A spreadsheet's {@code 1.2E+07} is not accepted as the id of a step.
     */
    public static boolean isJobId(String text) {
        int end = endOfDigits(text, 0);
        if (end == 0 || end == text.length()) {
            return end > 0 && end < 20;
        }
        for (int i = end; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c <= ' ' || c > '~' || (c == '+' && text.charAt(i - 1) == 'E')) {
                return false;
            }
        }
        return end + 1 < text.length() && "_+.".indexOf(text.charAt(end)) >= 0;
    }

    /** Whether sacct has cut short the list of tasks in an array's id, so that the array has more tasks than the id names. */
    public static boolean isCutJobId(String id) {
        return id.contains("...");
    }

    /** Reads a number of up to nine digits. Any other text is unreadable. */
    static long digits(String text, int from, int to) {
        return to > from && to - from <= MOST_DIGITS && endOfDigits(text, from) >= to
                ? number(text, from, to)
                : UNREADABLE;
    }

    /** Converts digits that the caller has already checked. Long.parseLong would check them again. */
    private static long number(String text, int from, int to) {
        long number = 0;
        for (int i = from; i < to; i++) {
            number = number * 10 + (text.charAt(i) - '0');
        }
        return number;
    }

    static int endOfDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int endOfDecimal(String text, int from) {
        int end = endOfDigits(text, from);
        return end > from && text.startsWith(".", end) ? endOfDigits(text, end + 1) : end;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
