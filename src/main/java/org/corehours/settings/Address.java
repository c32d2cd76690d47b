package org.corehours.settings;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One mail address. It is checked so that it cannot hold a list of addresses or start another header. */
public record Address(String mailbox, String name) {
    private static final String WORD = "[\\w!#$%&'*+/=?^`{|}~-]++";
    private static final Pattern MAILBOX = Pattern.compile(WORD + "(?:\\." + WORD + ")*+@[\\w-]++(?:\\.[\\w-]++)*+");
    private static final Pattern NAMED = Pattern.compile("\"?([^<>\"@\\p{Cc}]*?)\"? *<([^<>]*)>");

    public Address {
        if (mailbox.length() > 254 || !MAILBOX.matcher(mailbox).matches()) {
            throw new IllegalArgumentException("not a mail address: " + mailbox);
        }
    }

    /** Reads {@code ada@example.edu} or {@code Ada Peña <ada@example.edu>}. */
    public static Address of(String text) {
        Matcher named = NAMED.matcher(text.strip());
        return named.matches() ? new Address(named.group(2), named.group(1)) : new Address(text.strip(), "");
    }

    public static Optional<Address> ifUsable(String text) {
        try {
            return Optional.of(of(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Fails unless an address could have this domain. */
    public static String checkedDomain(String text) {
        return of("netid@" + text).domain();
    }

    public String domain() {
        return mailbox.substring(mailbox.indexOf('@') + 1);
    }
}
