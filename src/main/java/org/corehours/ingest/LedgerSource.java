package org.corehours.ingest;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.corehours.archive.Archive;
import org.corehours.archive.ArchivedPast;
import org.corehours.host.Warnings;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.UsageRecord;
import org.corehours.settings.Settings;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;

/** Makes the ledger of a period from the merged runs, the recorded sponsors and the history of earlier releases. */
public final class LedgerSource {

    /** The sums of a period, before they are joined with their sponsors. */
    public record Sums(ExportTotals totals, UsageRecord record, RecordedSponsors sponsors, Summing summing) {}

    private final MergedRuns runs;
    private final Archive archive;
    private final Path cacheFolder;
    private final String release;
    private final Settings settings;
    private final Warnings warnings;

    public LedgerSource(
            MergedRuns runs, Archive archive, Path cacheFolder, String release, Settings settings, Warnings warnings) {
        this.runs = runs;
        this.archive = archive;
        this.cacheFolder = cacheFolder;
        this.release = release;
        this.settings = settings;
        this.warnings = warnings;
    }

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
            boolean fillsCache) {
        Period period = rules.period();
        ArchivedPast archived = archive.past(span, rules.clusters(), runs.clusters(), warnings);
        RecordedSponsors sponsors = archived.sponsors();
        ExportTotals totals = ExportTotals.empty(
                rules, settings, runs.statistics(), sponsors.possibleChanges(rules, judging.isOpen()));

        Summing summing = new Summing(runs, rules, new SumsCache(cacheFolder, rules, release));
        List<Period> halves = span.halfMonths().stream()
                .filter(half -> half.first().isBefore(period.first())
                        || (fillsCache && period.contains(half) && half.last().isBefore(judging.today())))
                .toList();
        Map<Period, SortedMap<String, ClusterSums>> earlier = new HashMap<>(summing.addUp(halves, Optional.of(totals)));
        earlier.keySet().removeIf(period::contains);

        Past past = new Past(
                span,
                earlier,
                runs.store().coverage(rules.zone()).renamed(rules.clusters()),
                runs.lostDays(),
                archived.history(),
                archived.acceptedGaps());
        return new Sums(
                totals, new UsageRecord(totals.usage(), past, runs.scope(allocationsFrom), judging), sponsors, summing);
    }
}
