package org.corehours.platform;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes control characters out of users' text, so that the text cannot break a line or send commands to a terminal. */
public final class Controls {
    /** This matches terminal controls, line breaks, and the marks that reverse the direction of text. */
    private static final Pattern ONE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private static final Pattern SEVERAL = Pattern.compile(ONE.pattern() + "+");

    /** This also matches the invisible marks that give a direction to the text around them. */
    private static final Pattern ONE_OR_MARK = Pattern.compile("[" + ONE.pattern() + "\\u061c\\u200e\\u200f&&[^\\n]]");

    private Controls() {}

    /** Puts the text on one line, with nothing that changes its direction. */
    public static String forHeader(String text) {
        return ONE_OR_MARK.matcher(toSpaces(text)).replaceAll("");
    }

    /** Keeps the line breaks, and replaces every other control character or mark with a question mark. */
    static String forTerminal(String text) {
        return ONE_OR_MARK.matcher(text).replaceAll("?");
    }

    /**
     * Escapes the characters that JSON allows in a string, and that a terminal would obey. A program that reads the
     * JSON gets the same values.
     */
    public static String escapedInJson(String json) {
        return ONE_OR_MARK
                .matcher(json)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u" + HexFormat.of().toHexDigits(found.group().charAt(0))));
    }

    /** Replaces each sequence of control characters with one space. Mail and the centre's page use this. */
    public static String toSpaces(String text) {
        return isPrintableAscii(text) ? text : SEVERAL.matcher(text).replaceAll(" ");
    }

    /** Replaces each control character with a question mark. The list of jobs and its CSV use this. */
    public static String toQuestionMarks(String text) {
        return isPrintableAscii(text) ? text : ONE.matcher(text).replaceAll("?");
    }

    private static boolean isPrintableAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
