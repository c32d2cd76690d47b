package org.corehours.people;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.usage.NetId;

/**
 * The pattern by which a site names accounts after their sponsors, such as {@code pi_{netid}}. Letter case is ignored.
 */
record AccountPattern(String before, String after) {
    private static final Pattern FORM = Pattern.compile("([^{}*\\s]*)\\{netid}([^{}*\\s]*)");

    static AccountPattern parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        return new AccountPattern(parts.group(1), parts.group(2));
    }

    Optional<NetId> netidIn(String account) {
        int end = account.length() - after.length();
        return end > before.length()
                        && account.regionMatches(true, 0, before, 0, before.length())
                        && account.regionMatches(true, end, after, 0, after.length())
                ? Optional.of(NetId.of(account.substring(before.length(), end)))
                : Optional.empty();
    }
}
