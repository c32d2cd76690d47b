package org.corehours.people;

import java.util.regex.Pattern;

/**
 * Checks the syntax of a search filter (RFC 4515). A mistake is then reported with its line, and cannot change the
 * search that contains the filter.
 */
final class LdapFilter {
    private static final String CHECKED = "\0";
    private static final Pattern TEST = Pattern.compile("\\([\\w.;:-]++[~<>]?=(?:[^()\\\\]|\\\\\\p{XDigit}{2})*+\\)");
    private static final Pattern COMBINATION = Pattern.compile("\\((?:[&|]\0++|!\0)\\)");

    private LdapFilter() {}

    /** Like ldapsearch, this method accepts a single test without its brackets, and spaces between the parts. */
    static String parse(String text) {
        String tight = text.strip().replaceAll("(\\)|\\([&|!])\\s++(?=[()])", "$1");
        String filter = tight.startsWith("(") ? tight : "(" + tight + ")";
        String rest = TEST.matcher(filter).replaceAll(CHECKED);
        while (COMBINATION.matcher(rest).find()) {
            rest = COMBINATION.matcher(rest).replaceAll(CHECKED);
        }
        if (filter.contains(CHECKED) || !rest.equals(CHECKED)) {
            throw new IllegalArgumentException();
        }
        return filter;
    }
}
