package org.corehours.mail;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Removes secrets from a server's replies, because some servers quote the request that they refuse. */
final class Redactor {
    private static final String HIDDEN = "[hidden]";

    /** Matches words that are too long to be part of a secret by chance. */
    private static final Pattern LONG_WORD = Pattern.compile("[\\w~+/%-]{12,}");

    private final Set<String> secrets = new LinkedHashSet<>();

    /** Returns the secret, and hides it from now on. */
    String hiding(String secret) {
        secrets.add(secret);
        return secret;
    }

    /** Returns the text on one line, without the secrets or pieces of them. */
    String clean(String text) {
        String rest = text;
        for (String secret : secrets) {
            rest = rest.replace(secret, HIDDEN);
        }
        return LONG_WORD
                .matcher(rest)
                .replaceAll(word -> secrets.stream().anyMatch(secret -> secret.contains(word.group())) ? HIDDEN : "$0")
                .strip()
                .replaceAll("\\s+", " ");
    }
}
