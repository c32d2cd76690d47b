package org.corehours.mail;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.corehours.platform.Database;
import org.corehours.settings.Address;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;

/**
 * Updates a new or outdated outbox to match what has really been sent. If it is unclear whether a message was sent, the
 * message is not sent again.
 */
final class OutboxRepair {
    private static final long NO_LETTER = -1;

    private final Outbox outbox;
    private final MailingRepository mailings;
    private final Instant now;

    OutboxRepair(Database database, Instant now) {
        this.outbox = new Outbox(database);
        this.mailings = new MailingRepository(database);
        this.now = now;
    }

    /**
     * Applies the receipts to the outbox. Mailings of release 1.0.0 have no receipts, so if {@code journalLost} is
     * true, their pending messages become uncertain.
     */
    void follow(List<Receipt> receipts, boolean journalLost) {
        Map<String, Mailing> known =
                mailings.all().stream().collect(Collectors.toMap(Receipt::fileName, mailing -> mailing));
        for (Receipt receipt : receipts) {
            Optional.ofNullable(known.remove(Receipt.fileName(receipt.mailing())))
                    .ifPresentOrElse(mailing -> catchUp(mailing, receipt), () -> restore(receipt));
        }
        // A correction cancels the unsent messages of the revision before it. An old copy of the state lacks this.
        mailings.all().stream()
                .filter(mailing -> mailings.latest(mailing.type(), mailing.period())
                                .orElseThrow()
                                .revision()
                        > mailing.revision())
                .forEach(mailing -> outbox.cancel(mailing, mailing.type().isDaily() ? Message.REPLACED : ""));
        if (journalLost) {
            known.values().stream()
                    .flatMap(mailing -> outbox.messages(mailing, Message.State.PENDING).stream())
                    .forEach(message -> outbox.update(message, Message.State.UNCERTAIN, "the journal was damaged"));
        }
    }

    private void catchUp(Mailing mailing, Receipt receipt) {
        for (Message message : outbox.messages(mailing)) {
            Receipt.Standing standing = receipt.standingOf(message);
            if (message.state().isOpen() && standing != Receipt.Standing.DUE) {
                outbox.update(
                        message, standing == Receipt.Standing.OUT ? Message.State.SENT : Message.State.CANCELLED, "");
            }
        }
    }

    private void restore(Receipt receipt) {
        Mailing mailing = add(receipt.mailing());
        for (Receipt.Line line : receipt.lines().values()) {
            boolean lost = line.standing() == Receipt.Standing.DUE;
            outbox.add(
                    mailing,
                    NO_LETTER,
                    new Outbox.Envelope(
                            line.kind(), line.netid(), Address.ifUsable(line.address()), false, line.figures()),
                    "",
                    line.standing() == Receipt.Standing.OUT
                            ? Message.State.SENT
                            : lost ? Message.State.CANCELLED : Message.State.SKIPPED,
                    lost ? Message.LOST : "");
        }
        mailings.markSent(mailing, receipt.mailing().created());
    }

    /**
     * Records a period as mailed. It is used for periods that were archived before receipts existed, because they may
     * have been mailed.
     */
    void assumeMailed(Period period) {
        for (MailingType type : MailingType.values()) {
            boolean monthly = type.usualMonths().startOf(period.first()).equals(period.first());
            if (type.isScheduled() && monthly && mailings.latest(type, period).isEmpty()) {
                add(new Mailing(0, type, period, 1, true, period.dayAfter(), now, "", "", Optional.empty()));
            }
        }
    }

    private Mailing add(Mailing like) {
        Mailing mailing = mailings.draft(
                like.type(), like.period(), like.revision(), like.monthly(), like.begunOn(), now, like.figures());
        mailings.seal(mailing);
        return mailing;
    }
}
