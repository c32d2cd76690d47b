package org.corehours.allocations;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A GrpTRESMins limit, with Slurm's own counter.
 *
 * @param slurmCluster the cluster as Slurm's commands know it
 * @param counted the accounts whose jobs add to the counter
 * @param factor the seconds that the counter adds for each second of use; it is empty unless all jobs have the same
 * @param enforced whether Slurm stops any jobs at the limit
 */
public record SlurmLimit(
        Allocation allocation,
        String slurmCluster,
        long usedSeconds,
        boolean decays,
        Reset reset,
        Set<String> counted,
        OptionalDouble factor,
        boolean enforced) {
    AllocationUse useAt(ZonedDateTime now, Optional<AllocationUse.Pace> pace) {
        LocalDate today = now.toLocalDate();
        return new AllocationUse(
                allocation,
                usedSeconds,
                today,
                AllocationBook.shareOf(today, now),
                Optional.empty(),
                true,
                reset.nextAfter(today).map(day -> day.minusDays(1)),
                decays,
                pace,
                enforced,
                AllocationUse.Others.NONE);
    }

    /** The values of PriorityUsageResetPeriod. */
    enum Reset {
        NONE,
        DAILY,
        WEEKLY,
        MONTHLY,
        QUARTERLY,
        YEARLY;

        /** Returns the next day at whose start Slurm resets the counter to 0. */
        Optional<LocalDate> nextAfter(LocalDate day) {
            return switch (this) {
                case NONE -> Optional.empty();
                case DAILY -> Optional.of(day.plusDays(1));
                case WEEKLY -> Optional.of(day.with(TemporalAdjusters.next(DayOfWeek.SUNDAY)));
                case MONTHLY -> Optional.of(day.withDayOfMonth(1).plusMonths(1));
                case QUARTERLY ->
                    Optional.of(day.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3));
                case YEARLY -> Optional.of(day.withDayOfYear(1).plusYears(1));
            };
        }
    }

    long leftSeconds() {
        return Math.max(0, allocation.grantedSeconds() - usedSeconds);
    }
}
