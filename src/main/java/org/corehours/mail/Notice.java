package org.corehours.mail;

import com.samskivert.mustache.Escapers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.platform.Controls;
import org.corehours.platform.PlainText;

/** Puts notices above a report after it has been rendered, so that a site's own templates cannot leave them out. */
public final class Notice {
    private static final Pattern BODY = Pattern.compile("(?i)<body[^>]*>");

    private Notice() {}

    public static Letter onTop(Letter letter, List<String> notices) {
        if (notices.isEmpty()) {
            return letter;
        }
        List<String> lines = notices.stream().map(Controls::toSpaces).toList();
        String text = lines.stream().map(line -> PlainText.wrap(line) + "\n").collect(Collectors.joining());
        String html = lines.stream().map(Notice::banner).collect(Collectors.joining());
        return onTop(letter, text, html);
    }

    public static Letter onTop(Letter letter, String text, String html) {
        Matcher body = BODY.matcher(letter.html());
        int top = body.find() ? body.end() : 0;
        return new Letter(
                letter.subject(),
                text + letter.text(),
                letter.html().substring(0, top) + html + letter.html().substring(top),
                letter.attachment());
    }

    private static String banner(String line) {
        return "\n<div class=\"alarm\" style=\"max-width:648px;margin:0 auto;padding:12px 16px;"
                + "background:#fdecea;color:#1c2733;"
                + "font:15px/1.45 Helvetica,Arial,sans-serif;overflow-wrap:anywhere\">" + Escapers.HTML.escape(line)
                + "</div>";
    }
}
