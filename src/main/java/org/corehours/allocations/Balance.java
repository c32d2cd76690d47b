package org.corehours.allocations;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * What is left of one allocation, and whom that concerns.
 *
 * @param atLeast says that some days are not on record, so that the use is a lower bound
 * @param asOf the time up to which the use is counted
 * @param lastDay the allocation's last day, or the day before Slurm resets its counter
 * @param enforced whether Slurm is known to stop jobs when the hours are used up. An allocation from the file needs
 *     {@code allocations.slurm} for that, and a limit in Slurm that leaves little more than the allocation does.
 */
public record Balance(
        Allocation allocation,
        long usedSeconds,
        boolean atLeast,
        Instant asOf,
        Outlook outlook,
        Optional<LocalDate> runsOut,
        Optional<LocalDate> lastDay,
        boolean decays,
        boolean enforced,
        Scope scope) {

    /** The state of an allocation, or the forecast for it. */
    enum Outlook {
        USED_UP,
        RUNS_OUT,
        /** The hours last until the last day, or for two years if there is no last day. */
        LASTS,
        UNKNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * Whom an allocation concerns.
     *
     * @param accounts the accounts whose jobs count against it
     */
    public record Scope(Set<String> accounts, Set<NetId> members) {}

    public static Balance of(AllocationUse use, Instant asOf, Scope scope) {
        return new Balance(
                use.allocation(),
                use.usedSeconds(),
                use.lacking().isPresent(),
                asOf,
                outlookOf(use),
                use.runsOut(),
                use.lastDay(),
                use.decays(),
                use.enforced(),
                scope);
    }

    private static Outlook outlookOf(AllocationUse use) {
        if (use.leftSeconds() <= 0) {
            return Outlook.USED_UP;
        }
        if (use.runsOut().isPresent()) {
            return Outlook.RUNS_OUT;
        }
        return use.forecast().isPresent() ? Outlook.LASTS : Outlook.UNKNOWN;
    }

    /** The result is negative if the allocation is overspent. */
    public long leftSeconds() {
        return allocation.grantedSeconds() - usedSeconds;
    }

    /**
     * One balance for two that programs cannot tell apart. The rows of the file follow one another, so their hours add up. Of two
     * other limits, the one with less left stops the jobs.
     */
    public Balance together(Balance other) {
        if (!allocation.isFromFile() || !other.allocation.isFromFile()) {
            return other.leftSeconds() < leftSeconds() ? other : this;
        }
        Balance later = other.lastDay.orElseThrow().isAfter(lastDay.orElseThrow()) ? other : this;
        Allocation both = allocation.plus(other.allocation);
        long left = Math.max(0, leftSeconds()) + Math.max(0, other.leftSeconds());
        return new Balance(
                both,
                left > 0 ? both.grantedSeconds() - left : usedSeconds + other.usedSeconds,
                atLeast || other.atLeast,
                asOf,
                later.outlook,
                later.runsOut,
                later.lastDay,
                decays,
                enforced,
                new Scope(
                        scope.accounts,
                        Stream.concat(scope.members.stream(), other.scope.members.stream())
                                .collect(Collectors.toSet())));
    }

    /** Whether the last day is over. For a limit of Slurm, this means that the counter has been reset. */
    boolean isOverOn(LocalDate today) {
        return lastDay.filter(today::isAfter).isPresent();
    }

    public boolean covers(String account) {
        return scope.accounts().stream().anyMatch(account::equalsIgnoreCase);
    }

    /** Names the holder as Slurm does, as in {@code chem}, {@code chem on alpha} or {@code QOS grant on alpha}. */
    public String name() {
        String accounts = String.join(", ", allocation.accounts());
        return (allocation.isFromFile() ? accounts : allocation.label().orElse(accounts))
                + allocation.qos().map(qos -> " (QOS " + qos + ")").orElse("")
                + allocation.cluster().map(cluster -> " on " + cluster).orElse("");
    }
}
