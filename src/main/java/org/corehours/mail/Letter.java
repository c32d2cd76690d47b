package org.corehours.mail;

import java.util.Optional;

/** A rendered message, without sender or recipient. */
public record Letter(String subject, String text, String html, Optional<Attachment> attachment) {

    /** A CSV file, or a page. */
    public record Attachment(String name, String content) {
        String mediaType() {
            return name.endsWith(".html") ? "text/html" : "text/csv";
        }
    }

    /** The same letter, with a note before its subject. */
    Letter labelled(String label) {
        return new Letter("[" + label + "] " + subject, text, html, attachment);
    }
}
