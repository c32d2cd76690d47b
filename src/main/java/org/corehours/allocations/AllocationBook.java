package org.corehours.allocations;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Accounts;
import org.corehours.ledger.Ledger;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * Works out the use of each allocation from the ledger.
 *
 * @param knowsTree whether Slurm or the record shows which accounts are below which
 */
public record AllocationBook(Ledger ledger, ZonedDateTime now, boolean knowsTree) {
    /** The pace is the use in this many days. */
    public static final int PACE_DAYS = 30;

    /** If the period ended more days ago than this, its pace is too old to forecast Slurm's counter. */
    private static final int FRESH_DAYS = 45;

    /** The use up to the end of the period, for the allocations that were running in the period. */
    List<AllocationUse> use(Pool pool) {
        return use(pool, ledger.period(), ledger.period().last());
    }

    /** The use so far of the allocations that run today. The period ends today or yesterday, and only its whole days give the pace. */
    List<AllocationUse> useSoFar(Pool pool, LocalDate today) {
        return use(pool, new Period(today, today), today.minusDays(1));
    }

    private List<AllocationUse> use(Pool pool, Period shown, LocalDate lastOfPace) {
        Measure resource = pool.sample().resource();
        List<Pool.Share> shares =
                pool.sharesOn(shown, ledger.period().last(), days -> ledger.use(pool.accounts(), days, resource));
        List<Pool.Share> running = shares.stream()
                .filter(share -> share.grant().days().contains(shown.last()))
                .toList();
        boolean isKnown = knowsTree || ledger.hasJobsOf(pool.account());
        Optional<AllocationUse.Pace> pace = running.stream()
                .map(share -> share.grant().days().first())
                .min(Comparator.naturalOrder())
                .filter(first -> !first.isAfter(lastOfPace))
                .flatMap(first ->
                        pace(pool.accounts(), lastDays(lastOfPace).cutTo(new Period(first, lastOfPace)), resource));
        List<AllocationUse> uses = new ArrayList<>();
        double ahead = 0;
        for (Pool.Share share : shares) {
            Period days = share.grant().days();
            LocalDate asOf =
                    Collections.min(List.of(days.last(), ledger.period().last()));
            uses.add(new AllocationUse(
                    share.grant().allocation(),
                    share.usedSeconds(),
                    asOf,
                    shareOf(asOf, now),
                    isKnown ? share.lacking() : Optional.of(days),
                    isKnown,
                    Optional.of(days.last()),
                    false,
                    pace,
                    false,
                    othersOf(share, running, ahead)));
            double daysLeft = (double) ChronoUnit.DAYS.between(asOf, days.last()) + 1 - shareOf(asOf, now);
            double wanted = pace.map(recent -> recent.secondsIn(daysLeft)).orElse(0.0);
            ahead += Math.max(0, Math.min((double) share.leftSeconds(), wanted - ahead));
        }
        return uses;
    }

    private static AllocationUse.Others othersOf(Pool.Share own, List<Pool.Share> running, double secondsAhead) {
        List<Pool.Share> others =
                running.stream().filter(share -> !share.equals(own)).toList();
        List<Pool.Share> later = others.stream()
                .filter(share ->
                        share.grant().days().last().isAfter(own.grant().days().last()))
                .toList();
        boolean laterIsOverspent = own.leftSeconds() <= 0
                && later.stream().anyMatch(share -> share.grant().allocation().grantedSeconds() > 0);
        return new AllocationUse.Others(
                others.stream()
                        .mapToLong(share -> share.grant().allocation().grantedSeconds())
                        .sum(),
                others.stream().mapToLong(Pool.Share::usedSeconds).sum(),
                secondsAhead,
                laterIsOverspent || others.stream().anyMatch(share -> share.leftSeconds() > 0),
                later.stream().anyMatch(share -> share.leftSeconds() > 0));
    }

    /** How much of a day is over. A figure for a later day counts as one for its end. */
    static double shareOf(LocalDate day, ZonedDateTime now) {
        return day.equals(now.toLocalDate())
                ? (double) now.toLocalTime().toSecondOfDay()
                        / (double) Duration.ofDays(1).toSeconds()
                : 1;
    }

    /** The use is Slurm's own counter, as of now. Only the pace comes from the ledger, which has no daily figures for one GPU model. */
    AllocationUse use(SlurmLimit limit) {
        Allocation allocation = limit.allocation();
        LocalDate today = now.toLocalDate();
        LocalDate last = Collections.min(List.of(ledger.period().last(), today.minusDays(1)));
        boolean isFresh = !ledger.period().last().isAfter(today)
                && !last.plusDays(FRESH_DAYS).isBefore(today);
        if (limit.factor().isEmpty() || allocation.gpuModel().isPresent() || !isFresh) {
            return limit.useAt(now, Optional.empty());
        }
        Accounts accounts = new Accounts(limit.counted(), false, allocation.cluster(), Optional.empty());
        return limit.useAt(
                now,
                pace(accounts, lastDays(last), allocation.resource())
                        .map(own -> new AllocationUse.Pace(
                                Math.round(
                                        (double) own.seconds() * limit.factor().orElseThrow()),
                                own.days())));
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
