package org.corehours.allocations;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.corehours.usage.Period;

/**
 * How much of an allocation is used, and when it will run out.
 *
 * @param lacking the days that are not recorded; if there are any, the use is a lower bound
 * @param lastDay the allocation's last day, or the day before Slurm resets its counter
 * @param decays whether Slurm gradually removes old use from its counter
 * @param enforced is false for a limit at which Slurm stops no jobs
 */
public record AllocationUse(
        Allocation allocation,
        long usedSeconds,
        LocalDate asOf,
        Optional<Period> lacking,
        Optional<LocalDate> lastDay,
        boolean decays,
        Optional<Pace> pace,
        boolean enforced) {
    private static final int URGENT_DAYS = 45;

    /**
     * For an allocation without a last day, no date is forecast beyond this many days. One month's pace cannot predict
     * so far ahead.
     */
    private static final int HORIZON_DAYS = 730;

    /** The seconds that were used in the most recent days, and the number of those days. */
    public record Pace(long seconds, int days) {}

    public long leftSeconds() {
        return allocation.grantedSeconds() - usedSeconds;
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
        return end().filter(day -> !day.isAfter(asOf)).isPresent();
    }

    /** Returns the pace, if it can be used for a forecast. */
    Optional<Pace> forecast() {
        return pace.filter(known -> lacking.isEmpty() && !decays && !hasEnded() && leftSeconds() > 0);
    }

    /** Returns the day on which the hours will be used up, if that happens by the allocation's last day. */
    public Optional<LocalDate> runsOut() {
        return forecast()
                .filter(recent -> recent.seconds() > 0)
                .map(recent -> BigDecimal.valueOf(leftSeconds())
                        .multiply(BigDecimal.valueOf(recent.days()))
                        .divide(BigDecimal.valueOf(recent.seconds()), 0, RoundingMode.CEILING))
                .filter(days -> days.doubleValue()
                        <= lastDay.map(last -> ChronoUnit.DAYS.between(asOf, last))
                                .orElse((long) HORIZON_DAYS))
                .map(days -> asOf.plusDays(days.longValue()));
    }

    /** The share of the grant that would be left on its last day. */
    Optional<Double> shareLeftAtEnd() {
        return forecast()
                .flatMap(recent -> lastDay.map(last -> ((double) leftSeconds()
                                - (double) recent.seconds()
                                        / recent.days()
                                        * (double) ChronoUnit.DAYS.between(asOf, last))
                        / (double) allocation.grantedSeconds()));
    }

    public boolean isUrgentOn(LocalDate today) {
        // Sites deny a resource by setting a limit of 0, so such a limit is not urgent.
        return enforced
                && !hasEnded()
                && allocation.grantedSeconds() > 0
                && (leftSeconds() <= 0
                        || runsOut()
                                .filter(day -> !day.isAfter(today.plusDays(URGENT_DAYS)))
                                .isPresent());
    }
}
