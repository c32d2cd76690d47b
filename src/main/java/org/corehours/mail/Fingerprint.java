package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * Tells the figures of one mailing from those of another.
 *
 * @param table a hash of the usage table
 * @param reports a hash of each recipient's own figures
 */
public record Fingerprint(String table, String reports) {
    /** The fingerprint of a report that has neither hours nor allocations in it. */
    static final String NO_HOURS = "none";

    /** Stands for the hash of a report's hours with their people, if one of those has been forgotten. */
    private static final String WITH_PSEUDONYM = "-";

    /** Marks a hash of named values. Release 1.0.0 stored no hash of the reports, and 1.1.0 hashed its own classes. */
    private static final String MARK = " named:";

    public static Fingerprint of(String table, Stream<String> reports) {
        return new Fingerprint(hash(table), hash(reports.map(Fingerprint::hash).collect(Collectors.joining())));
    }

    /**
     * The fingerprint of one recipient's report. Its first word is all that release 1.1.0 stored. Its last word has the hours
     * without their people, so that a pseudonym alone does not count as a change.
     *
     * @param hours gives the lines of the hours, with each person as the function names them
     */
    public static String ofReport(
            Function<UnaryOperator<NetId>, Stream<String>> hours, boolean hasPseudonym, Stream<String> allocations) {
        String named = ofLines(hours.apply(NetId::inLowerCase));
        String granted = ofLines(allocations);
        if (named.equals(NO_HOURS)) {
            return granted.equals(NO_HOURS) ? NO_HOURS : NO_HOURS + " " + granted;
        }
        return String.join(
                " ", hasPseudonym ? WITH_PSEUDONYM : named, granted, ofLines(hours.apply(netid -> NetId.NOBODY)));
    }

    /** Whether a report has the figures that a stored one had, as far as the stored fingerprint can tell. */
    static boolean isSameReport(String stored, String now) {
        return now.equals(stored)
                || (now.startsWith(WITH_PSEUDONYM) && stored.endsWith(now.substring(WITH_PSEUDONYM.length())))
                || (!stored.equals(NO_HOURS) && now.startsWith(stored + " "));
    }

    /** Whether a report has only an allocation, and the mailing was made by a release that sent no such reports. */
    static boolean isUnknownTo(Mailing mailing, String report) {
        return report.startsWith(NO_HOURS + " ") && !mailing.figures().contains(MARK);
    }

    private static String ofLines(Stream<String> lines) {
        String all = lines.sorted().collect(Collectors.joining("\n"));
        return all.isEmpty() ? NO_HOURS : hash(all);
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    /** A mailing of an earlier release is compared by its usage table alone. */
    boolean isThatOf(Mailing mailing) {
        return mailing.figures().contains(MARK)
                ? mailing.figures().equals(toString())
                : mailing.figures().startsWith(table);
    }

    @Override
    public String toString() {
        return table + MARK + reports;
    }
}
