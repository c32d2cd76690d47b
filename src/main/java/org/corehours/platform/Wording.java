package org.corehours.platform;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Corrects short pieces of text that a template has put together. The pieces may hold HTML tags. */
public final class Wording {
    private static final String GAP = "(?:\\s|<[^>]*>)";

    private static final Pattern ONE_AND_PLURAL =
            Pattern.compile("(?<![^\\s>])(1" + GAP + "+(?:billing |more )?)([\\w.+-]+s'?|people)(?![\\w-])");
    private static final Map<String, String> IRREGULAR = Map.of("people", "person", "days'", "day's");
    private static final Pattern AT_LEAST_ZERO = Pattern.compile("[aA]t least (" + GAP + "*0" + GAP + ".*)");

    /** The last part makes sure that the option does not stand inside a tag or a comment. */
    private static final Pattern OPTION = Pattern.compile("(?<![\\w!-])--[a-z][a-z-]*+(?![^<>]*>)");

    private Wording() {}

    /**
     * Puts a unit in the singular if it follows the number 1. "At least 0" tells a reader nothing, so a text that begins
     * with it says in other words that the record is incomplete.
     */
    public static String quantity(String text) {
        String agreeing = ONE_AND_PLURAL
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) + IRREGULAR.getOrDefault(found.group(2), StringUtils.chop(found.group(2)))));
        Matcher zero = AT_LEAST_ZERO.matcher(agreeing);
        return zero.matches() ? zero.group(1) + ", as far as the records show" : agreeing;
    }

    /** Stops a line from breaking inside an option's name. The hyphens stay ordinary ones, so the name can be pasted. */
    public static String unbrokenOptions(String html) {
        return OPTION.matcher(html).replaceAll("<span style=\"white-space:nowrap\">$0</span>");
    }
}
