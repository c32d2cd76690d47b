package org.corehours.report.view;

import java.util.List;
import java.util.function.Function;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.report.data.Recipient;

/**
 * How a mailing went, for the digest.
 *
 * @param dryRun nothing was sent, and {@code sent} says how many would be
 */
public record DeliveryView(
        boolean dryRun, int sent, List<Case> refused, List<Case> uncertain, List<String> unsubscribed) {

    /** Someone who may not have their report. */
    public record Case(String netid, String reason) {
        static Case of(Message message) {
            return new Case(
                    message.recipient().toString(),
                    message.kind() == Message.Kind.COPY
                            ? "the copy of " + message.netid() + "'s report: " + message.reason()
                            : message.reason());
        }
    }

    public static DeliveryView of(MailingStatus status) {
        Function<Message.State, List<Case>> cases = state -> status.all(state).stream()
                .filter(message -> !message.kind().isForAdmins())
                .map(Case::of)
                .toList();
        return new DeliveryView(
                false,
                status.reports(Message.State.SENT).size(),
                cases.apply(Message.State.REFUSED),
                cases.apply(Message.State.UNCERTAIN),
                status.unsubscribed().stream()
                        .map(message -> message.netid().toString())
                        .toList());
    }

    /** As it would be if the server took every message. */
    public static DeliveryView expected(List<Recipient> recipients) {
        return new DeliveryView(
                true,
                (int) recipients.stream()
                        .filter(each -> !each.unsubscribed() && each.address().isPresent())
                        .count(),
                List.of(),
                List.of(),
                recipients.stream()
                        .filter(Recipient::unsubscribed)
                        .map(Recipient::id)
                        .toList());
    }
}
