package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shows whether two mailings have the same figures.
 *
 * @param table a hash of the usage table, which is all that release 1.0.0 stored
 * @param reports a hash of each recipient's own figures
 */
public record Fingerprint(String table, String reports) {
    public static Fingerprint of(String table, Stream<String> reports) {
        return new Fingerprint(hash(table), hash(reports.map(Fingerprint::hash).collect(Collectors.joining())));
    }

    /** The fingerprint of a report that has no hours in it. */
    public static final String NO_HOURS = "none";

    /** Returns the fingerprint of the hours in one recipient's report. */
    public static String ofHours(Stream<String> rows) {
        String all = rows.sorted().collect(Collectors.joining("\n"));
        return all.isEmpty() ? NO_HOURS : hash(all);
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    public boolean isThatOf(Mailing mailing) {
        return mailing.figures().equals(toString()) || mailing.figures().equals(table);
    }

    @Override
    public String toString() {
        return table + " " + reports;
    }
}
