package org.corehours.allocations;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.corehours.ledger.AccountUse;
import org.corehours.ledger.Accounts;
import org.corehours.ledger.Ledger;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** Works out the use of each allocation from the ledger. */
public record AllocationBook(Ledger ledger) {
    /** The pace is the use in this many days. */
    public static final int PACE_DAYS = 30;

    /** If the period ended more days ago than this, its pace is too old to forecast Slurm's counter. */
    private static final int FRESH_DAYS = 45;

    /** The use up to the end of the period. It is empty if the allocation was not running in the period. */
    public Optional<AllocationUse> use(AllocationFile.Grant grant) {
        Period period = ledger.period();
        if (!grant.days().overlaps(period)) {
            return Optional.empty();
        }
        Allocation allocation = grant.allocation();
        Period days =
                new Period(grant.days().first(), grant.days().cutTo(period).last());
        Accounts accounts = new Accounts(allocation.accounts(), true, allocation.cluster(), allocation.qos());
        AccountUse use = ledger.use(accounts, days, allocation.resource());
        return Optional.of(new AllocationUse(
                allocation,
                use.seconds(),
                days.last(),
                use.lacking(),
                Optional.of(grant.days().last()),
                false,
                pace(accounts, lastDays(days.last()).cutTo(days), allocation.resource()),
                true));
    }

    /**
     * The use so far of an allocation that has not ended before {@code today}. The period ends today or yesterday, and
     * only its whole days give the pace.
     */
    AllocationUse useSoFar(AllocationFile.Grant grant, LocalDate today) {
        Allocation allocation = grant.allocation();
        Accounts accounts = new Accounts(allocation.accounts(), true, allocation.cluster(), allocation.qos());
        AccountUse use = grant.days().overlaps(ledger.period())
                ? ledger.use(
                        accounts,
                        new Period(grant.days().first(), ledger.period().last()),
                        allocation.resource())
                : new AccountUse(0, Optional.empty(), OptionalLong.of(0));
        Optional<AllocationUse.Pace> pace = Optional.of(lastDays(today.minusDays(1)))
                .filter(grant.days()::overlaps)
                .flatMap(days -> pace(accounts, days.cutTo(grant.days()), allocation.resource()));
        // An allocation counts as ended when its figure is as of its last day, and today is not over.
        LocalDate asOf = Collections.min(
                List.of(ledger.period().last(), grant.days().last().minusDays(1)));
        return new AllocationUse(
                allocation,
                use.seconds(),
                asOf,
                use.lacking(),
                Optional.of(grant.days().last()),
                false,
                pace,
                true);
    }

    /** The use is Slurm's own counter, as of today. Only the pace comes from the ledger, which has no daily figures for one GPU model. */
    AllocationUse use(SlurmLimit limit, LocalDate today) {
        Allocation allocation = limit.allocation();
        LocalDate last = Collections.min(List.of(ledger.period().last(), today.minusDays(1)));
        Accounts accounts = new Accounts(limit.counted(), false, allocation.cluster(), Optional.empty());
        Optional<AllocationUse.Pace> pace = limit.factor().stream()
                .boxed()
                .findFirst()
                .filter(factor -> allocation.gpuModel().isEmpty())
                .filter(factor -> !ledger.period().last().isAfter(today)
                        && !last.plusDays(FRESH_DAYS).isBefore(today))
                .flatMap(factor -> pace(accounts, lastDays(last), allocation.resource())
                        .map(own -> new AllocationUse.Pace(Math.round((double) own.seconds() * factor), own.days())));
        return limit.useOn(today, pace);
    }

    private static Period lastDays(LocalDate last) {
        return new Period(last.minusDays(PACE_DAYS - 1L), last);
    }

    private Optional<AllocationUse.Pace> pace(Accounts accounts, Period days, Measure resource) {
        return ledger.use(accounts, days, resource).estimate().stream()
                .mapToObj(seconds -> new AllocationUse.Pace(seconds, days.length()))
                .findFirst();
    }
}
