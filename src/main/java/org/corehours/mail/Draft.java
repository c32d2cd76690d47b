package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;
import org.corehours.report.Letter;
import org.corehours.report.Recipient;
import org.corehours.settings.MailSettings;
import org.corehours.state.Database;

/** Fills the outbox of a mailing that is not sealed yet. */
public final class Draft {
    private final Outbox outbox;
    private final Letters letters;
    private final Mailing mailing;
    private final MailSettings settings;

    public Draft(Database database, Mailing mailing, MailSettings settings) {
        this.outbox = new Outbox(database);
        this.letters = new Letters(database);
        this.mailing = mailing;
        this.settings = settings;
    }

    public Mailing mailing() {
        return mailing;
    }

    public void addReport(Recipient recipient, boolean ranJobs, Letter letter) {
        long id = letters.add(mailing, letter);
        outbox.add(
                mailing,
                id,
                Message.Kind.REPORT,
                recipient.netid(),
                recipient.address(),
                ranJobs,
                Mime.newId(settings));
        if (isSampled(recipient.netid())) {
            toAdmins(id, Message.Kind.COPY, recipient.netid());
        }
    }

    public void addDigest(Letter digest) {
        toAdmins(letters.add(mailing, digest), Message.Kind.DIGEST, "");
    }

    private void toAdmins(long letterId, Message.Kind kind, String netid) {
        settings.admins()
                .forEach(admin ->
                        outbox.add(mailing, letterId, kind, netid, Optional.of(admin), false, Mime.newId(settings)));
    }

    /** By a hash, so that a restart picks the same reports, and each period picks others. */
    private boolean isSampled(String netid) {
        long hash = UUID.nameUUIDFromBytes((mailing.type() + " " + mailing.period() + " " + netid).getBytes(UTF_8))
                .getMostSignificantBits();
        return (double) (hash >>> 32) / 0x1p32 < settings.adminCopies();
    }
}
