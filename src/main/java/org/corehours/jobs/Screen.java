package org.corehours.jobs;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.platform.Controls;
import org.corehours.platform.Host;
import org.corehours.platform.PlainText;

/** Knows how wide the output may be, and whether it may be in colour. */
record Screen(int columns, boolean colour) {
    private static final int USUAL_COLUMNS = 80;
    private static final Pattern BULLET = Pattern.compile("(?m)^\\* .*\\n(?: {2}\\S.*\\n)*");

    /** A colour never carries information that the text does not also give. */
    enum Ink {
        PLAIN(""),
        BOLD("1"),
        RED("31"),
        GREEN("32"),
        YELLOW("33");

        private final String code;

        Ink(String code) {
            this.code = code;
        }
    }

    /** Output to a file or a pipe has unlimited width, unless COLUMNS is set, as the watch command does. */
    static Screen of(Host host) {
        Map<String, String> environment = host.environment();
        boolean terminal = host.output().kind() == Host.Output.Kind.TERMINAL;
        int columns = IntStream.of(host.output().columns(), NumberUtils.toInt(environment.get("COLUMNS")))
                .filter(width -> width > 0)
                .findFirst()
                .orElse(terminal ? USUAL_COLUMNS : Integer.MAX_VALUE);
        return new Screen(
                columns,
                terminal
                        && environment.getOrDefault("NO_COLOR", "").isEmpty()
                        && !"dumb".equals(environment.get("TERM")));
    }

    String paint(String text, Ink ink) {
        return colour && ink != Ink.PLAIN && !text.isEmpty() ? "\033[" + ink.code + "m" + text + "\033[0m" : text;
    }

    /** Wraps a paragraph to the width of the screen, but to at most 80 columns, which is easy to read. */
    String paragraph(String text) {
        return PlainText.fill(
                Controls.toQuestionMarks(text), "", text.startsWith("* "), Math.min(columns, USUAL_COLUMNS));
    }

    /**
     * Wraps the bullets of a report's text again if the screen is narrower than they are. Lines to paste are not
     * wrapped.
     */
    String refill(String text) {
        return columns >= USUAL_COLUMNS
                ? text
                : BULLET.matcher(text)
                        .replaceAll(bullet -> Matcher.quoteReplacement(
                                paragraph(bullet.group().replace('\n', ' '))));
    }
}
