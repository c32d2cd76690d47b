package org.corehours.ledger.ingest;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.corehours.ledger.Archive;
import org.corehours.ledger.ArchivedPast;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.PastUsage;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.UsageRecord;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;

/** Makes the ledger of a period from the merged runs, the recorded sponsors and the history of earlier releases. */
public record LedgerSource(MergedRuns runs, Archive archive, Path cacheFolder, String release, Warnings warnings) {

    /** The sums of a period, before they are joined with their sponsors. */
    public record Sums(RunTotals totals, UsageRecord record, RecordedSponsors sponsors, Summing summing) {}

    /**
     * Adds up a period and the time before it, and judges their days.
     *
     * @param span the days that the ledger is to hold
     * @param fillsCache whether the period's own half months are added up for the cache too
     */
    public Sums addUp(
            CountingRules rules,
            Period span,
            Optional<LocalDate> allocationsFrom,
            LedgerRules judging,
            RunTotals.Wanted wanted,
            boolean fillsCache) {
        Period period = rules.period();
        ArchivedPast archived = archive.past(span, rules.clusters(), runs.clusters(), warnings);
        RecordedSponsors sponsors = archived.sponsors();
        RunTotals totals = RunTotals.empty(
                rules, runs.statistics(), wanted.collectors(rules, sponsors.possibleChanges(rules, judging.isOpen())));

        Summing summing = new Summing(runs, rules, new SumsCache(cacheFolder, rules, release));
        List<Period> halves = span.halfMonths().stream()
                .filter(half -> half.first().isBefore(period.first())
                        || (fillsCache && period.contains(half) && half.last().isBefore(judging.today())))
                .toList();
        Map<Period, SortedMap<String, ClusterSums>> earlier = new HashMap<>(summing.addUp(halves, Optional.of(totals)));
        earlier.keySet().removeIf(period::contains);

        PastUsage past = new PastUsage(
                span,
                earlier,
                runs.store().coverage(rules.zone()).renamed(rules.clusters()),
                runs.lostDays(),
                archived.withEarlierHistory(),
                archived.acceptedGaps());
        return new Sums(
                totals, new UsageRecord(totals.usage(), past, runs.scope(allocationsFrom), judging), sponsors, summing);
    }
}
