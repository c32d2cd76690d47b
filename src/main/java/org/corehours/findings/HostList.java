package org.corehours.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.StringUtils;

/** Expands Slurm's short form of a list of nodes, such as {@code c[001-004,010],gpu[1-2]-[01-08]}. */
final class HostList {
    /** Slurm itself allows no more nodes than this in a cluster. */
    static final int MOST_NODES = 65_536;

    private static final int LONGEST_NAME = 255;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");

    private HostList() {}

    /** Returns the names in their order. The result is empty if the text is no host list, or has too many nodes. */
    static List<String> expand(String text) {
        return expand(text, MOST_NODES);
    }

    /** Returns the list's node if it has exactly one. A long list is not expanded to find that out. */
    static Optional<String> onlyNode(String text) {
        return isName(text) ? Optional.of(text) : expand(text, 1).stream().findFirst();
    }

    private static List<String> expand(String text, int most) {
        if (text.isEmpty()) {
            return List.of();
        }
        List<String> all = new ArrayList<>();
        List<String> names = List.of("");
        int at = 0;
        while (at < text.length() && !names.isEmpty()) {
            int end = text.charAt(at) == '[' ? text.indexOf(']', at) + 1 : endOfName(text, at);
            if (text.charAt(at) == ',') {
                all.addAll(names);
                names = all.size() < most ? List.of("") : List.of();
                at++;
            } else if (end > at) {
                String piece = text.substring(at, end);
                int room = (most - all.size()) / names.size();
                names = joined(names, piece.startsWith("[") ? numbers(piece, room) : List.of(piece));
                at = end;
            } else {
                return List.of();
            }
        }
        all.addAll(names);
        return names.isEmpty() || all.contains("") ? List.of() : all;
    }

    /** Each number is as wide as the first number of its range. The result is empty if there are too many. */
    private static List<String> numbers(String inBrackets, int most) {
        List<String> numbers = new ArrayList<>();
        for (String text : inBrackets.substring(1, inBrackets.length() - 1).split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            if (!range.matches()) {
                return List.of();
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first || last - first >= most - numbers.size()) {
                return List.of();
            }
            for (long number = first; number <= last; number++) {
                numbers.add(StringUtils.leftPad(
                        Long.toString(number), range.group(1).length(), '0'));
            }
        }
        return numbers;
    }

    private static List<String> joined(List<String> beginnings, List<String> endings) {
        List<String> names = new ArrayList<>();
        for (String beginning : beginnings) {
            for (String ending : endings) {
                if (beginning.length() + ending.length() > LONGEST_NAME) {
                    return List.of();
                }
                names.add(beginning + ending);
            }
        }
        return names;
    }

    private static boolean isName(String text) {
        return !text.isEmpty() && text.length() <= LONGEST_NAME && endOfName(text, 0) == text.length();
    }

    /** A name has no space and no plus sign, so neither "None assigned" nor a list that sacct has cut is a name. */
    private static int endOfName(String text, int from) {
        int at = from;
        while (at < text.length()
                && (CharUtils.isAsciiAlphanumeric(text.charAt(at)) || "-_.".indexOf(text.charAt(at)) >= 0)) {
            at++;
        }
        return at;
    }
}
