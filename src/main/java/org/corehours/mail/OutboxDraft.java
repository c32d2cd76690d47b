package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.corehours.platform.Database;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/** Fills the outbox of a mailing that is not sealed yet. */
public final class OutboxDraft {
    private final Outbox outbox;
    private final LetterRepository letters;
    private final Mailing mailing;
    private final MailSettings settings;

    public OutboxDraft(Database database, Mailing mailing, MailSettings settings) {
        this.outbox = new Outbox(database);
        this.letters = new LetterRepository(database);
        this.mailing = mailing;
        this.settings = settings;
    }

    public Mailing mailing() {
        return mailing;
    }

    /**
     * Adds a report with its copies. A message that is left out is kept with its reason, so that {@code --resend} can
     * still send it.
     *
     * @param leavesOut returns that reason for a {@link Message#slot}, or nothing if the message is to be sent
     */
    public void addReport(
            NetId netid,
            Optional<Address> to,
            List<CopyReader> copies,
            boolean ranJobs,
            String figures,
            Letter letter,
            Function<NetId, Optional<String>> leavesOut) {
        long id = letters.add(mailing, letter);
        Optional<String> leftOut = leavesOut.apply(netid);
        add(id, new Outbox.Envelope(Message.Kind.REPORT, netid, to, ranJobs, figures), leftOut);
        copies.forEach(copy -> add(
                id,
                new Outbox.Envelope(
                        Message.Kind.COPY, netid, Optional.of(copy.address()), false, figures, Optional.of(copy)),
                leavesOut.apply(Message.slot(netid, Optional.of(copy.address().mailbox())))));
        if (leftOut.isEmpty() && isSampled(netid)) {
            toAdmins(id, Message.Kind.SAMPLE, netid);
        }
    }

    void addDigest(Letter digest) {
        toAdmins(letters.add(mailing, digest), Message.Kind.DIGEST, NetId.NOBODY);
    }

    private void toAdmins(long letterId, Message.Kind kind, NetId netid) {
        settings.admins()
                .forEach(admin -> add(
                        letterId, new Outbox.Envelope(kind, netid, Optional.of(admin), false, ""), Optional.empty()));
    }

    private void add(long letterId, Outbox.Envelope envelope, Optional<String> leftOut) {
        outbox.add(
                mailing,
                letterId,
                envelope,
                Mime.newId(settings),
                leftOut.isPresent() ? Message.State.SKIPPED : Message.State.PENDING,
                leftOut.orElse(""));
    }

    /** Samples are chosen by a hash, so that a restart picks the same reports, and each period picks different ones. */
    private boolean isSampled(NetId netid) {
        long hash = UUID.nameUUIDFromBytes((mailing.type() + " " + mailing.period() + " " + netid).getBytes(UTF_8))
                .getMostSignificantBits();
        return (double) (hash >>> 32) / 0x1p32 < settings.adminCopies();
    }
}
