package org.corehours.platform;

import org.apache.commons.lang3.StringUtils;
import org.jline.utils.WCWidth;

/** Lays out plain text: it wraps paragraphs and measures widths. Mail is wrapped at 78 columns. */
public final class PlainText {
    private static final int WIDTH = 78;

    /**
     * This character replaces a {@code |} inside a value while tables are laid out, so that the value cannot start a
     * cell.
     */
    private static final char BAR_IN_VALUE = '\u0002';

    private PlainText() {}

    /**
     * Says whether a value needs no escaping in text or in HTML. That is true of most values, such as figures and
     * NetIDs.
     */
    public static boolean isSimple(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (!Character.isLetterOrDigit(value.charAt(i)) && " ,.%/-_()".indexOf(value.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    public static String escape(String value) {
        return Controls.toSpaces(value).replace('|', BAR_IN_VALUE);
    }

    public static String finish(String text) {
        return text.replace(BAR_IN_VALUE, '|');
    }

    /**
     * Wraps one paragraph, and keeps the indent of its first line. A paragraph that starts with {@code "* "} is a
     * bullet.
     */
    public static String wrap(String paragraph) {
        String first =
                paragraph.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
        String indent = " ".repeat(first.length() - first.stripLeading().length());
        return first.isEmpty()
                ? ""
                : fill(paragraph, indent, first.stripLeading().startsWith("* "), WIDTH);
    }

    /** Breaks a paragraph into lines of at most {@code columns}. A bullet's later lines are indented by two more spaces. */
    public static String fill(String paragraph, String indent, boolean isBullet, int columns) {
        String hanging = isBullet ? indent + "  " : indent;
        StringBuilder text = new StringBuilder();
        int column = 0;
        for (String word : StringUtils.split(paragraph)) {
            String before = column == 0 ? indent : column + 1 + width(word) > columns ? "\n" + hanging : " ";
            column = (before.startsWith("\n") ? hanging.length() : column + before.length()) + width(word);
            text.append(before).append(word);
        }
        return text + "\n";
    }

    /**
     * Counts the columns that a text takes on a terminal. A combining accent takes none, and a CJK character takes two.
     */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            width += text.charAt(i) < 127 ? 1 : Math.max(0, WCWidth.wcwidth(text.codePointAt(i)));
        }
        return width;
    }

    /** Shortens a text to at most {@code columns}. A shortened text ends in a plus sign, as in sacct's own tables. */
    public static String cut(String text, int columns) {
        if (width(text) <= columns) {
            return text;
        }
        int end = 0;
        while (width(text.substring(0, text.offsetByCodePoints(end, 1))) < columns) {
            end = text.offsetByCodePoints(end, 1);
        }
        return text.substring(0, end) + "+";
    }
}
