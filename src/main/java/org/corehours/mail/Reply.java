package org.corehours.mail;

import java.util.regex.Pattern;

/**
 * How an attempt to send one message ended.
 *
 * @param code the server's reply code, or 0 if the connection was lost
 */
record Reply(Phase phase, int code, String text) {
    /** Matches the 5.1.x codes that are about the recipient's address. The other 5.1.x codes are about the sender. */
    private static final Pattern BAD_ADDRESS = Pattern.compile("^5\\d\\d[ -]+#?5\\.1\\.(?:[0-6]|10)\\b");

    /** Postfix and Exim report a refused sender only in their reply to RCPT. */
    private static final Pattern BAD_SENDER = Pattern.compile("(?i)^530|^\\d{3}[ -]+#?[45]\\.1\\.[78]\\b"
            + "|^5.*(?:sender (?:address |verify )?(?:rejected|failed|denied)|(?:client host|helo command) rejected)");

    /**
     * Matches the sending limits of Exchange and of Google, a sender's full mailbox at Exchange, and Exchange's refusal to let the account send as {@code mail.from}.
     */
    private static final Pattern ABOUT_THE_ACCOUNT = Pattern.compile(
            "^\\d{3}[ -]+#?(?:5\\.1\\.90|5\\.4\\.5|5\\.2\\.25[1-5]|5\\.7\\.60)\\b|SendAsDenied|SubmissionQuotaExceeded"
                    + "|STOREDRV\\.Submission\\.Exception:QuotaExceededException|Daily SMTP relay (?:sending )?limit exceeded");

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

    boolean isAboutSender() {
        return holdsForEveryRecipient() || BAD_SENDER.matcher(text).find();
    }

    boolean holdsForEveryRecipient() {
        return ABOUT_THE_ACCOUNT.matcher(text).find() || (phase == Phase.SENDER && isPermanent());
    }

    boolean isAboutAddress() {
        return BAD_ADDRESS.matcher(text).find();
    }

    /** A server replies 421 when it closes the connection. */
    boolean endsConnection() {
        return isLost() || code == 421;
    }
}
