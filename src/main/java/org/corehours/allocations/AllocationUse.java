package org.corehours.allocations;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.corehours.usage.Period;

/**
 * How much of an allocation is used, and when it will run out.
 *
 * @param asOf the day up to which the use is counted
 * @param shareOfDay how much of that day is counted, from 0 to 1
 * @param lacking the days that are not recorded; if there are any, the use is a lower bound
 * @param isKnown is false if nothing shows whose jobs count against the allocation. All its days are then lacking.
 * @param lastDay the allocation's last day, or the day before Slurm resets its counter
 * @param decays whether Slurm gradually removes old use from its counter
 * @param enforced whether Slurm is known to stop jobs when the hours are used up
 */
public record AllocationUse(
        Allocation allocation,
        long usedSeconds,
        LocalDate asOf,
        double shareOfDay,
        Optional<Period> lacking,
        boolean isKnown,
        Optional<LocalDate> lastDay,
        boolean decays,
        Optional<Pace> pace,
        boolean enforced,
        Others others) {

    /**
     * What the other allocations of the same {@link Pool} mean for this one.
     *
     * @param grantedSeconds what those that are running grant
     * @param usedSeconds what those have used
     * @param secondsAhead the hours that they will take before this one at the present pace
     * @param takeOver whether one of them still has hours, or is the one that is overspent in place of this one
     * @param follow whether one that ends later still has hours
     */
    public record Others(long grantedSeconds, long usedSeconds, double secondsAhead, boolean takeOver, boolean follow) {
        public static final Others NONE = new Others(0, 0, 0, false, false);

        boolean hasAny() {
            return !equals(NONE);
        }
    }

    static final int URGENT_DAYS = 45;

    /**
     * For an allocation without a last day, no date is forecast beyond this many days. One month's pace cannot predict
     * so far ahead.
     */
    private static final int HORIZON_DAYS = 730;

    /** The seconds that were used in the most recent days, and the number of those days. */
    public record Pace(long seconds, int days) {
        double secondsIn(double moreDays) {
            return (double) seconds * moreDays / days;
        }
    }

    AllocationUse enforced(boolean bySlurm) {
        return new AllocationUse(
                allocation, usedSeconds, asOf, shareOfDay, lacking, isKnown, lastDay, decays, pace, bySlurm, others);
    }

    /** Whether running out has a consequence. An allocation from the file binds its holder even if Slurm stops no job at it. */
    boolean binds() {
        return allocation.isFromFile() || enforced;
    }

    /** Whether the holder is left without hours when this allocation runs out. Sites deny a resource by a limit of 0. */
    public boolean isDecisive() {
        return matters() && !others.follow;
    }

    private boolean matters() {
        return binds() && allocation.grantedSeconds() > 0 && (leftSeconds() > 0 || !others.takeOver);
    }

    /** Whether its holder should be warned that this share is used. While others have hours, the whole pool must have reached it too. */
    public boolean hasReached(double share) {
        return matters()
                && isShareOf(usedSeconds, allocation.grantedSeconds(), share)
                && (!others.takeOver
                        || isShareOf(
                                usedSeconds + others.usedSeconds,
                                allocation.grantedSeconds() + others.grantedSeconds,
                                share));
    }

    private static boolean isShareOf(long used, long granted, double share) {
        return BigDecimal.valueOf(used).compareTo(BigDecimal.valueOf(granted).multiply(BigDecimal.valueOf(share))) >= 0;
    }

    public long leftSeconds() {
        return allocation.grantedSeconds() - usedSeconds;
    }

    /** What these allocations of one pool have left together. One that is overspent takes nothing from the others. */
    static long leftIn(List<AllocationUse> uses) {
        return uses.stream().mapToLong(use -> Math.max(0, use.leftSeconds())).sum();
    }

    /** Only an allocation from the file ends. One from Slurm continues after Slurm resets its counter. */
    public Optional<LocalDate> end() {
        return allocation.isFromFile() ? lastDay : Optional.empty();
    }

    /** The day after which Slurm resets its counter. */
    public Optional<LocalDate> lastDayOfCounter() {
        return allocation.isFromFile() ? Optional.empty() : lastDay;
    }

    public boolean hasEnded() {
        return end().filter(day -> daysUntilEndOf(day) <= 0).isPresent();
    }

    private double daysUntilEndOf(LocalDate day) {
        return (double) ChronoUnit.DAYS.between(asOf, day) + 1 - shareOfDay;
    }

    /** Returns the pace, if it can be used for a forecast. */
    Optional<Pace> forecast() {
        return pace.filter(known -> lacking.isEmpty() && !decays && !hasEnded() && leftSeconds() > 0);
    }

    /** Returns the day on which the hours will be used up, if that happens by the allocation's last day. */
    public Optional<LocalDate> runsOut() {
        return forecast()
                .filter(recent -> recent.seconds() > 0)
                .map(recent -> Math.ceil(
                        ((double) leftSeconds() + others.secondsAhead) * recent.days() / (double) recent.seconds()
                                + shareOfDay
                                - 1))
                .filter(days -> days
                        <= lastDay.map(last -> ChronoUnit.DAYS.between(asOf, last))
                                .orElse((long) HORIZON_DAYS))
                .map(days -> asOf.plusDays(days.longValue()));
    }

    /** The share of the grant that would be left on its last day. */
    Optional<Double> shareLeftAtEnd() {
        return forecast()
                .flatMap(recent -> lastDay.map(last -> ((double) leftSeconds()
                                - Math.max(0, recent.secondsIn(daysUntilEndOf(last)) - others.secondsAhead))
                        / (double) allocation.grantedSeconds()));
    }

    public boolean isUrgentOn(LocalDate today) {
        return isDecisive()
                && !hasEnded()
                && (leftSeconds() <= 0
                        || runsOut()
                                .filter(day -> !day.isAfter(today.plusDays(URGENT_DAYS)))
                                .isPresent());
    }
}
