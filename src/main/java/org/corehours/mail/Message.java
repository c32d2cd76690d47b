package org.corehours.mail;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * One letter to one address.
 *
 * @param netid whose report it is; {@link NetId#NOBODY} for the digest
 * @param ranJobs whether the NetID appears in sacct's records, which allows an address from {@code mail.domain}
 * @param figures a {@link Fingerprint#ofReport}; it is empty if the figures are not known
 * @param copyReader the reader of a {@link Kind#COPY}; it is empty for other kinds, and after the state was lost
 * @param announced whether the administrator has been told that the message is refused or uncertain
 */
public record Message(
        long id,
        long mailingId,
        long letterId,
        Kind kind,
        NetId netid,
        String name,
        String address,
        boolean ranJobs,
        String messageId,
        String figures,
        Optional<CopyReader> copyReader,
        State state,
        String reason,
        int attempts,
        Optional<Instant> deferredSince,
        boolean announced) {

    /** Sample copies and the digest go to the administrators. */
    public enum Kind {
        REPORT("REPORT"),
        /** Someone's report, sent to the administrators as a sample. */
        SAMPLE("COPY"),
        DIGEST("DIGEST"),
        /** A sponsor's report, sent to someone in {@code mail.copies} or to a fellow coordinator. */
        COPY("CC");

        private final String stored;

        Kind(String stored) {
            this.stored = stored;
        }

        static Kind ofStored(String name) {
            return Stream.of(values())
                    .filter(kind -> kind.stored.equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("no kind of message is called " + name));
        }

        /**
         * Returns the kind's name in the database. Receipts and {@code status --json} have the same name in lower case.
         */
        public String stored() {
            return stored;
        }

        boolean isForAdmins() {
            return this == SAMPLE || this == DIGEST;
        }
    }

    /** The state of a message's delivery. */
    public enum State {
        PENDING,
        /** This state is written to disk just before the final dot of the SMTP data. */
        SENDING,
        SENT,
        /** The process or the connection died between the final dot and the reply. */
        UNCERTAIN,
        REFUSED,
        /** The message was left out by {@code --only}. */
        HELD,
        /** The reader has unsubscribed, or a correction leaves the message out. */
        SKIPPED,
        CANCELLED;

        boolean isOpen() {
            return this == PENDING || this == HELD;
        }

        /** Whether the server has accepted the message, or may have. */
        boolean isOut() {
            return this == SENDING || this == SENT || this == UNCERTAIN;
        }

        public boolean needsAttention() {
            return this == UNCERTAIN || this == REFUSED;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static final String UNSUBSCRIBED = "unsubscribed";

    /** The reason why {@code --changed-only} leaves a report out. */
    static final String UNCHANGED = "unchanged";

    /** The reason that is stored for a message that was cancelled because the state was lost before it was sent. */
    static final String LOST = "its text was lost with the state";

    /** The reason that is stored for an unsent alert. The next run raises that alert again if it still holds. */
    public static final String REPLACED = "replaced by a later run";

    /** Returns the name by which {@code --resend} selects this message. */
    public NetId recipient() {
        return kind == Kind.REPORT ? netid : NetId.of(address);
    }

    /** Returns a key that is different for a report and for each of its copies. */
    static NetId slot(NetId netid, Optional<String> copyTo) {
        return copyTo.map(to -> NetId.of(netid + " " + to)).orElse(netid);
    }

    NetId slot() {
        return slot(netid, Optional.of(address).filter(to -> kind == Kind.COPY));
    }

    public String description() {
        return switch (kind) {
            case REPORT -> address.isEmpty() ? netid.toString() : netid + " <" + address + ">";
            case SAMPLE -> "the sample copy of " + netid + "'s report to " + address;
            case COPY -> "the copy of " + netid + "'s report to " + address;
            case DIGEST -> "the digest to " + address;
        };
    }
}
