package org.corehours.alerts;

import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.corehours.allocations.AllocationView;
import org.corehours.allocations.LiveAllocation;
import org.corehours.findings.FindingsView;
import org.corehours.mail.Bar;
import org.corehours.platform.Phrases;
import org.corehours.usage.NetId;

/**
 * The fields of one reader's alerts.
 *
 * @param moment says up to when the use is counted.
 * @param contact is the address to write to.
 */
record AlertView(
        String site,
        String period,
        String siteCommand,
        String contact,
        String unsubscribe,
        String moment,
        List<OfAllocation> allocations,
        List<OfFileset> filesets,
        FindingsView findings) {
    private static final int MOST_NAMED = 3;

    /**
     * @param endsIn is empty unless the alert is about the allocation's end. It is then a number of days, which may be 0.
     * @param users are those who used most in the last 30 days. It is empty in a user's alert.
     * @param ownUse is the reader's own use in those days. It is filled only in a user's alert.
     */
    record OfAllocation(
            AllocationView allocation,
            boolean atLevel,
            boolean usedUp,
            String endsIn,
            boolean endsToday,
            boolean endsTomorrow,
            List<Part> users,
            String ownUse) {
        boolean hasUsers() {
            return !users.isEmpty();
        }
    }

    record OfFileset(
            String label,
            boolean inFiles,
            String used,
            String limit,
            String left,
            String share,
            boolean over,
            Bar bar,
            List<Part> users) {
        boolean hasUsers() {
            return !users.isEmpty();
        }
    }

    record Part(String name, String amount) {}

    /** Two alerts about one allocation make one entry. */
    static List<OfAllocation> allocationsOf(
            Reader reader, RecentUse recent, Function<NetId, String> nameOf, LocalDate today, Phrases phrases) {
        Map<LiveAllocation, List<Reader.Item>> items = new LinkedHashMap<>();
        for (Reader.Item item : reader.items()) {
            if (item.alert() instanceof Alert.OfAllocation about) {
                items.computeIfAbsent(about.live(), absent -> new ArrayList<>()).add(item);
            }
        }
        List<OfAllocation> views = new ArrayList<>();
        items.forEach((live, own) -> {
            boolean namesOthers = own.stream().anyMatch(Reader.Item::mayNameOthers);
            boolean expires = own.stream().anyMatch(item -> item.alert() instanceof Alert.Expiry);
            Optional<Long> daysLeft =
                    expires ? live.use().end().map(last -> ChronoUnit.DAYS.between(today, last)) : Optional.empty();
            views.add(new OfAllocation(
                    AllocationView.of(live.use(), today, phrases),
                    own.stream().anyMatch(item -> item.alert() instanceof Alert.Level),
                    live.use().leftSeconds() <= 0,
                    daysLeft.map(Object::toString).orElse(""),
                    daysLeft.equals(Optional.of(0L)),
                    daysLeft.equals(Optional.of(1L)),
                    recent.of(live).stream()
                            .limit(namesOthers ? MOST_NAMED : 0)
                            .map(user ->
                                    new Part(nameOf.apply(user.getKey()), HOURS.hundredthsBelow100(user.getValue())))
                            .toList(),
                    recent.of(live).stream()
                            .filter(user -> !namesOthers && user.getKey().equals(reader.id()))
                            .map(user -> HOURS.hundredthsBelow100(user.getValue()))
                            .findFirst()
                            .orElse("")));
        });
        views.sort(Comparator.comparing(view -> !view.usedUp));
        return views;
    }

    /** The quota sources give each person's bytes, but not their files. */
    static OfFileset of(Alert.Full full, Function<NetId, String> nameOf) {
        DoubleFunction<String> amount = full.inFiles() ? NUMBERS::grouped : NUMBERS::bytes;
        return new OfFileset(
                full.fileset().label(),
                full.inFiles(),
                amount.apply(full.used()),
                amount.apply(full.limit()),
                amount.apply(Math.max(0, full.limit() - full.used())),
                NUMBERS.share(full.used(), full.limit()),
                full.used() >= full.limit(),
                Bar.of(full.used(), full.limit()),
                full.fileset().holders().stream()
                        .filter(holder -> !full.inFiles() && holder.bytes() > 0)
                        .limit(MOST_NAMED)
                        .map(holder -> new Part(
                                holder.netid()
                                        .map(nameOf)
                                        .orElse("UID " + holder.uid().orElse("")),
                                NUMBERS.bytes(holder.bytes())))
                        .toList());
    }

    /** The templates of findings ask whether the reader is a sponsor. Only the jobs' owner gets a finding as an alert. */
    boolean isGroup() {
        return false;
    }
}
