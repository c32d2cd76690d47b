package org.corehours.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.LiveAllocation;
import org.corehours.usage.Period;

/** Decides when the alerts of an allocation or a quota may fire again. Something that is not seen keeps its round. */
final class Rounds {
    /** The use must fall this far below a level, as a share of the allocation or the quota. */
    private static final double CLEARLY_BELOW = 0.05;

    /** A counter that does not decay has been reset if it falls below this share. slurmctld loses a little in a crash. */
    private static final double LEFT_AFTER_RESET = 0.9;

    /** No usual half-life leaves so small a share of a counter after {@link #DAYS_OF_SUDDEN_FALL}. */
    private static final double LEFT_AFTER_SUDDEN_FALL = 0.1;

    private static final int DAYS_OF_SUDDEN_FALL = 2;

    private final NavigableMap<String, WatchRecord.Round> earlier;
    private final NavigableMap<String, WatchRecord.Round> rounds;
    private final LocalDate today;

    Rounds(NavigableMap<String, WatchRecord.Round> earlier, LocalDate today) {
        this.earlier = earlier;
        this.rounds = new TreeMap<>(earlier);
        this.today = today;
    }

    /**
     * A top-up and a reset of Slurm's counter each begin a round. So does a use that has clearly fallen below one of the
     * {@code levels} because records changed. A renewal is another allocation.
     */
    WatchRecord.Round of(LiveAllocation live, List<Double> levels) {
        AllocationUse use = live.use();
        // Another row counts while it has hours, so that each new row is a top-up. Missing days could only make it seem
        // to have some.
        double own = (double) live.allocation().grantedSeconds();
        double atMost = own + (use.others().takeOver() ? (double) use.others().grantedSeconds() : 0);
        double granted = use.lacking().isEmpty() ? atMost : own;
        Optional<String> knownId = live.ids().stream()
                .filter(earlier::containsKey)
                .max(Comparator.comparing(id -> requireNonNull(earlier.get(id)).seen()));
        WatchRecord.Round last = knownId.map(earlier::get)
                .orElseGet(() -> new WatchRecord.Round(0, atMost, 0, today, null, null, null, null));
        String lacking = use.lacking().map(Period::inDigits).orElse(null);
        boolean isCounter = !live.allocation().isFromFile();
        // Less use proves nothing if other days are missing than before, or if it is counted to an earlier day.
        boolean keepsLastUse = !isCounter
                && (double) use.usedSeconds() < last.used()
                && (today.isBefore(last.seen()) || (lacking != null && !lacking.equals(last.lacking())));
        double used = keepsLastUse ? last.used() : (double) use.usedSeconds();
        double before = last.used() / own;
        double now = used / own;
        int number = last.number();
        Double spent = last.spentLevel();
        // Release 1.2.0 stored no subject, and the amount of only one of the rows that are now one allocation.
        boolean wasAlreadyUsedUp = last.subject() == null && last.used() >= granted;
        if ((granted > last.limit() && !wasAlreadyUsedUp) || (isCounter && wasReset(use, last))) {
            number++;
            spent = null;
        } else if (!isCounter
                && levels.stream().anyMatch(level -> now < level - CLEARLY_BELOW && before >= level - CLEARLY_BELOW)) {
            number++;
            spent = levels.stream()
                    .filter(level -> now >= level - CLEARLY_BELOW && level <= before)
                    .max(Comparator.naturalOrder())
                    .orElse(null);
        }
        // The other rows must not seem new when the missing days are back.
        boolean keepsLastGrant = use.others().takeOver() && use.lacking().isPresent();
        WatchRecord.Round round = new WatchRecord.Round(
                number,
                keepsLastGrant ? Math.max(granted, last.limit()) : granted,
                used,
                today,
                use.lastDayOfCounter().orElse(null),
                requireNonNullElse(last.subject(), knownId.orElse(live.id())),
                spent,
                keepsLastUse ? last.lacking() : lacking);
        live.ids().forEach(id -> rounds.put(id, round));
        return round;
    }

    private boolean wasReset(AllocationUse use, WatchRecord.Round last) {
        double used = (double) use.usedSeconds();
        return (last.lastDay() != null && use.asOf().isAfter(last.lastDay()))
                || (use.decays()
                        ? used < LEFT_AFTER_SUDDEN_FALL * last.used()
                                && !today.isAfter(last.seen().plusDays(DAYS_OF_SUDDEN_FALL))
                        : used < LEFT_AFTER_RESET * last.used());
    }

    /** A round begins when the use falls clearly below the level. */
    int ofQuota(String id, double limit, double used, double level) {
        double clear = level - CLEARLY_BELOW;
        int number = Optional.ofNullable(earlier.get(id))
                .map(last -> last.number() + (used < clear * limit && last.used() >= clear * last.limit() ? 1 : 0))
                .orElse(0);
        rounds.put(id, new WatchRecord.Round(number, limit, used, today, null, null, null, null));
        return number;
    }

    NavigableMap<String, WatchRecord.Round> all() {
        return rounds;
    }
}
