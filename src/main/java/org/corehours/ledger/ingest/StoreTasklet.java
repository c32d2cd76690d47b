package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.ledger.HalfSponsors;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.UsageRecord;
import org.corehours.platform.Disk;
import org.corehours.records.store.FileVersion;
import org.corehours.usage.Period;

/** Commits the import, once no safeguard has refused it, and records the sponsors of its days. A dry run stores nothing. */
@JobScoped
public record StoreTasklet(
        Request request, Archive archive, MergedRuns runs, LedgerSource.Sums sums, Ledger ledger, SponsorRule rule)
        implements CountingTasklet {

    @Override
    public Counts run() {
        if (!request.mode().isDurable()) {
            return Counts.NONE;
        }
        Disk.folder(archive.folder());
        // The gaps come first, because their days are no gap any more once they are recorded.
        UsageRecord record = ledger.days();
        archive.acceptedGaps().add(record.acceptedGaps());
        NavigableMap<LocalDate, FileVersion> files = runs.commit(record.coverage());
        archive.migrate();
        sums.summing().keep(files);
        Map<Period, HalfSponsors> sponsors = ledger.sponsorsToRecord(rule.recorder());
        sponsors.forEach(archive.sponsors()::write);
        return new Counts(files.size(), sponsors.size());
    }
}
