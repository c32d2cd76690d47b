package org.corehours.alerts;

import java.time.LocalDate;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.LiveAllocation;

/** Decides when the alerts of an allocation or a quota may fire again. Something that is not seen keeps its round. */
final class Rounds {
    /** A fileset must fall this far below the level, as a share of its quota. */
    private static final double CLEARLY_BELOW = 0.05;

    /** A counter that does not decay has been reset if it falls below this share. slurmctld loses a little in a crash. */
    private static final double LEFT_AFTER_RESET = 0.9;

    /** No usual half-life leaves so small a share of a counter after {@link #DAYS_OF_SUDDEN_FALL}. */
    private static final double LEFT_AFTER_SUDDEN_FALL = 0.1;

    private static final int DAYS_OF_SUDDEN_FALL = 2;

    private final SortedMap<String, WatchRecord.Round> rounds;
    private final LocalDate today;

    Rounds(SortedMap<String, WatchRecord.Round> earlier, LocalDate today) {
        this.rounds = new TreeMap<>(earlier);
        this.today = today;
    }

    /** A top-up and a reset of Slurm's counter each begin a round. A renewal is another allocation. */
    int of(LiveAllocation live) {
        AllocationUse use = live.use();
        boolean isCounter = !live.allocation().isFromFile();
        double granted = (double) live.allocation().grantedSeconds();
        return see(
                live.id(),
                granted,
                (double) use.usedSeconds(),
                use.lastDayOfCounter(),
                last -> granted > last.limit() || (isCounter && wasReset(use, last)));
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
        return see(
                id, limit, used, Optional.empty(), last -> used < clear * limit && last.used() >= clear * last.limit());
    }

    private int see(
            String id, double limit, double used, Optional<LocalDate> lastDay, Predicate<WatchRecord.Round> isOver) {
        int number = Optional.ofNullable(rounds.get(id))
                .map(last -> last.number() + (isOver.test(last) ? 1 : 0))
                .orElse(0);
        rounds.put(id, new WatchRecord.Round(number, limit, used, today, lastDay.orElse(null)));
        return number;
    }

    SortedMap<String, WatchRecord.Round> all() {
        return rounds;
    }
}
