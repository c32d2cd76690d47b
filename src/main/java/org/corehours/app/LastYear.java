package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.PastUsage;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.ingest.LedgerSource;
import org.corehours.ledger.ingest.MergedRuns;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;

/** What the archive holds about the last year. {@code check} looks there for the names that the settings use. */
record LastYear(Collection<HalfMonth> halves, RecordedSponsors sponsors, List<String> damage) {

    static LastYear of(BasePath base, Settings settings, ZoneId zone, Host host, Warnings warnings) {
        LocalDate today = host.today(zone);
        CountingRules rules = new CountingRules(Period.halfMonthOf(today), zone, Counting.PERIOD, settings.clusters());
        Period span = PastUsage.spanFor(rules.period(), Optional.empty());
        Archive archive = SiteConfiguration.archiveIn(base);
        MergedRuns runs = MergedRuns.of(archive.runs(span.first()), rules, host.stop());
        LedgerSource.Sums sums = new LedgerSource(runs, archive, base.sums(), Main.Version.number(), warnings)
                .addUp(
                        rules,
                        span,
                        Optional.empty(),
                        new LedgerRules(today, 0, false, origin -> false),
                        RunTotals.Wanted.NONE,
                        false);
        return new LastYear(sums.record().halves(), sums.sponsors(), runs.warnings());
    }
}
