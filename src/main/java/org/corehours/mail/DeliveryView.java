package org.corehours.mail;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.corehours.platform.Phrases;

/**
 * The outcome of a mailing, as the digest shows it.
 *
 * @param dryRun says that nothing was sent. Then {@code sent} is the number of reports that would be sent.
 * @param statements says that the mailing is a bill's.
 */
public record DeliveryView(
        boolean dryRun,
        boolean statements,
        int sent,
        List<Case> refused,
        List<Case> uncertain,
        List<String> unsubscribed) {

    /** A recipient who may not have received their report. */
    record Case(String netid, String reason) {
        static Case of(Message message, Phrases phrases) {
            return new Case(
                    message.recipient().toString(),
                    message.kind() == Message.Kind.COPY
                            ? phrases.get(
                                    "digest.copy",
                                    Map.of("netid", message.netid().toString(), "reason", message.reason()))
                            : message.reason());
        }
    }

    static DeliveryView of(MailingStatus status, Phrases phrases) {
        Function<Message.State, List<Case>> cases = state -> status.all(state).stream()
                .filter(message -> !message.kind().isForAdmins())
                .map(message -> Case.of(message, phrases))
                .toList();
        return new DeliveryView(
                false,
                status.mailing().type().mustArrive(),
                status.reports(Message.State.SENT).size(),
                cases.apply(Message.State.REFUSED),
                cases.apply(Message.State.UNCERTAIN),
                status.unsubscribed().stream()
                        .map(message -> message.netid().toString())
                        .toList());
    }

    /** Returns the outcome that the mailing would have if the server accepted every message. */
    public static DeliveryView expected(int sent, List<String> unsubscribed) {
        return new DeliveryView(true, false, sent, List.of(), List.of(), unsubscribed);
    }
}
