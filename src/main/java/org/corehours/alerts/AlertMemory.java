package org.corehours.alerts;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.corehours.mail.Receipts;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/** The alerts that earlier runs have raised. It is read from the receipts, so it survives a lost state. */
final class AlertMemory {
    private record Raised(Receipts.Entry entry, double urgency) {
        /** A message that had no address, or was refused, is owed once its reader has another address. */
        boolean isOwed(Predicate<String> hasChanged) {
            return entry.isDue() || entry.failedAt().filter(hasChanged).isPresent();
        }
    }

    private final Map<String, List<Raised>> bySubject = new HashMap<>();

    AlertMemory(List<Receipts.Entry> entries) {
        entries.forEach(entry -> Mark.parse(entry.figures())
                .forEach(mark -> bySubject
                        .computeIfAbsent(mark.subject(), absent -> new ArrayList<>())
                        .add(new Raised(entry, mark.urgency()))));
    }

    /** Whether nobody has had this alert, or somebody who should have had it has not. */
    boolean isOpen(Mark mark) {
        List<Raised> earlier = asUrgentAs(mark);
        return earlier.isEmpty()
                || earlier.stream().anyMatch(raised -> isOwedTo(raised.entry.reader(), any -> true, earlier));
    }

    /** An alert is raised once. After that, it goes only to the readers whom it could not reach at the time. */
    boolean isDue(Mark mark, NetId reader, Optional<Address> address) {
        List<Raised> earlier = asUrgentAs(mark);
        Predicate<String> hasChanged = old ->
                address.filter(now -> !now.mailbox().equalsIgnoreCase(old)).isPresent();
        return earlier.isEmpty() || isOwedTo(reader, hasChanged, earlier);
    }

    private static boolean isOwedTo(NetId reader, Predicate<String> hasChanged, List<Raised> earlier) {
        List<Raised> own = earlier.stream()
                .filter(raised -> raised.entry.reader().equals(reader))
                .toList();
        return !own.isEmpty() && own.stream().allMatch(raised -> raised.isOwed(hasChanged));
    }

    private List<Raised> asUrgentAs(Mark mark) {
        return bySubject.getOrDefault(mark.subject(), List.of()).stream()
                .filter(raised -> raised.urgency >= mark.urgency())
                .toList();
    }

    /** Whether a message with this mark has gone out after that day. */
    boolean wasSentAfter(LocalDate day, Mark mark) {
        return asUrgentAs(mark).stream()
                .anyMatch(raised -> !raised.entry.isDue() && raised.entry.day().isAfter(day));
    }
}
