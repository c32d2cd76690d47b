package org.corehours.mail;

import java.util.regex.Pattern;

/**
 * How an attempt to send one message ended.
 *
 * @param code the server's, or 0 where the connection was lost
 */
record Reply(Phase phase, int code, String text) {
    /** 5.1.7 and 5.1.8 are about the sender's address. */
    private static final Pattern BAD_ADDRESS = Pattern.compile("^5\\d\\d[ -]+#?5\\.1\\.(?![78]\\b)\\d");

    /** How far the attempt got. Only after the dot can the server have the message. */
    enum Phase {
        SENDER,
        RECIPIENT,
        DATA,
        AFTER_DOT
    }

    boolean isAccepted() {
        return phase == Phase.AFTER_DOT && code / 100 == 2;
    }

    boolean isLost() {
        return code == 0;
    }

    boolean isPermanent() {
        return code / 100 == 5;
    }

    boolean isAboutAddress() {
        return BAD_ADDRESS.matcher(text).find();
    }

    /** 421 is the server's way of hanging up. */
    boolean endsConnection() {
        return isLost() || code == 421;
    }
}
