package org.corehours.text;

import java.util.regex.Pattern;

/** Takes control characters out of users' text, so that the text cannot break a line or send commands to a terminal. */
public final class Controls {
    /** This matches terminal controls, line breaks, and the marks that reverse the direction of text. */
    private static final Pattern ONE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private static final Pattern SEVERAL = Pattern.compile(ONE.pattern() + "+");

    private Controls() {}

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
