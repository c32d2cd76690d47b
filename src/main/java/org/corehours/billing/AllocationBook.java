package org.corehours.billing;

import java.time.LocalDate;
import java.util.Optional;
import org.corehours.ledger.AccountUse;
import org.corehours.ledger.Accounts;
import org.corehours.ledger.Ledger;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** Works out the use of each allocation from the ledger. */
public record AllocationBook(Ledger ledger) {
    /** The pace is the use in this many days. */
    private static final int PACE_DAYS = 30;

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

    /** The use is Slurm's own counter, as of today. Only the pace comes from the ledger, which has no daily figures for one GPU model. */
    public AllocationUse use(SlurmLimit limit, LocalDate today) {
        Allocation allocation = limit.allocation();
        LocalDate last = ledger.period().last();
        Accounts accounts = new Accounts(limit.counted(), false, allocation.cluster(), Optional.empty());
        Optional<AllocationUse.Pace> pace = limit.factor().stream()
                .boxed()
                .findFirst()
                .filter(factor -> allocation.gpuModel().isEmpty())
                .filter(factor ->
                        last.isBefore(today) && !last.plusDays(FRESH_DAYS).isBefore(today))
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
