package org.corehours.mail;

import java.util.List;
import java.util.Optional;
import org.corehours.settings.Address;

/** The addresses that received a report that is now being corrected. */
public record EarlierReaders(Optional<Address> address, List<CopyReader> copies, boolean hadHours) {
    /** Takes the addresses from the messages that carried the report. */
    static EarlierReaders of(List<Message> messages) {
        return new EarlierReaders(
                messages.stream()
                        .filter(message -> message.kind() == Message.Kind.REPORT)
                        .findFirst()
                        .flatMap(message -> Address.ifUsable(message.address())),
                messages.stream()
                        .flatMap(message -> message.copyReader().stream())
                        .toList(),
                messages.stream().anyMatch(message -> !message.figures().startsWith(Fingerprint.NO_HOURS)));
    }
}
