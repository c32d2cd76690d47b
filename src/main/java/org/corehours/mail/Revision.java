package org.corehours.mail;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.corehours.launch.Request;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;

/**
 * Says which of a period's mailings a job makes.
 *
 * @param earlier the period's earlier mailings, oldest first
 * @param lastSent for each {@link Message#slot}, the latest message of the period that has gone out, or may have
 */
public record Revision(Purpose purpose, List<Mailing> earlier, Map<NetId, Message> lastSent) {
    public static final Revision FIRST = new Revision(Purpose.FIRST, List.of(), Map.of());

    /** Why there is a mailing. */
    public enum Purpose {
        FIRST,
        CORRECTION,
        /** A correction that goes only to the readers whose own figures have changed. */
        CHANGES,
        /** A mailing to the readers whose report was lost with the state before it was sent. */
        REMAINDER
    }

    /** The result is empty if the request's period has been mailed, and nothing asks for another mailing. */
    static Optional<Revision> dueFor(Request request, Database database) {
        Optional<Mailing> last = new MailingRepository(database).latest(request.type(), request.period());
        Request.Delivery delivery = request.delivery();
        if (last.isEmpty() || !request.mode().sends()) {
            return Optional.of(FIRST);
        }
        if (delivery.reissue()) {
            return Optional.of(
                    after(last.get(), delivery.changedOnly() ? Purpose.CHANGES : Purpose.CORRECTION, database));
        }
        return delivery.resend().isEmpty()
                        && MailingStatus.of(last.get(), new Outbox(database)).hasLostReports()
                ? Optional.of(after(last.get(), Purpose.REMAINDER, database))
                : Optional.empty();
    }

    private static Revision after(Mailing last, Purpose purpose, Database database) {
        Map<NetId, Message> lastSent = new HashMap<>();
        List<Mailing> earlier = new MailingRepository(database)
                .of(last.type()).stream()
                        .filter(mailing -> mailing.period().equals(last.period()))
                        .sorted(Comparator.comparingInt(Mailing::revision))
                        .toList();
        earlier.stream()
                .flatMap(mailing -> new Outbox(database).messages(mailing).stream())
                .filter(message ->
                        !message.kind().isForAdmins() && message.state().isOut())
                .forEach(message -> lastSent.put(message.slot(), message));
        if (purpose == Purpose.CHANGES
                && lastSent.values().stream()
                        .anyMatch(message -> message.figures().isEmpty())) {
            throw Failure.badInput(
                    "--changed-only: " + last
                            + " was made by release 1.0.0, which did not keep each report's figures; reissue it to everyone, or choose people with --only");
        }
        return new Revision(purpose, earlier, lastSent);
    }

    Optional<Mailing> last() {
        return earlier.stream().reduce((older, newer) -> newer);
    }

    int number() {
        return last().map(mailing -> mailing.revision() + 1).orElse(1);
    }

    public boolean isMarkedCorrected() {
        return purpose == Purpose.REMAINDER ? number() > 2 : !earlier.isEmpty();
    }

    /** Returns the readers who must be told if a correction leaves them no hours, and where their reports went. */
    public Map<NetId, EarlierReaders> earlierReaders() {
        return lastSent.values().stream()
                .filter(message -> isMarkedCorrected()
                        && !saysNoHours(message)
                        && !saysNoHours(lastSent.getOrDefault(message.netid(), message)))
                .sorted(Comparator.comparingLong(Message::id))
                .collect(Collectors.groupingBy(
                        Message::netid, Collectors.collectingAndThen(Collectors.toList(), EarlierReaders::of)));
    }

    private static boolean saysNoHours(Message message) {
        return message.figures().equals(Fingerprint.NO_HOURS);
    }

    /** Whether this reader has received a correction with the same figures as the last mailing. */
    boolean hasHadLastFigures(NetId netid) {
        return earlier.stream()
                .filter(mailing -> mailing.revision() > 1
                        && mailing.figures().equals(last().orElseThrow().figures()))
                .anyMatch(mailing -> Optional.ofNullable(lastSent.get(netid))
                        .filter(message -> message.mailingId() == mailing.id())
                        .isPresent());
    }

    /** Returns the reason why a reader with these figures gets no report, or nothing if the reader gets one. */
    Optional<String> leavesOut(NetId netid, String figures) {
        Optional<Message> had = Optional.ofNullable(lastSent.get(netid));
        return switch (purpose) {
            case FIRST, CORRECTION -> Optional.empty();
            case CHANGES ->
                Optional.of(Message.UNCHANGED)
                        .filter(reason -> had.map(message -> Fingerprint.isSameReport(message.figures(), figures))
                                .orElseGet(() -> Fingerprint.isUnknownTo(earlier.get(0), figures)));
            // A reader who received only an earlier revision, with other figures, must still get this one.
            case REMAINDER ->
                had.filter(message ->
                                message.mailingId() == last().orElseThrow().id()
                                        || Fingerprint.isSameReport(message.figures(), figures))
                        .map(message -> "sent before the state was lost");
        };
    }
}
