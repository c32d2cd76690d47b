package org.corehours.batch.ingest;

import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Supplier;
import org.corehours.archive.Archive;
import org.corehours.batch.CountingTasklet;
import org.corehours.disk.Disk;
import org.corehours.ingest.LedgerSource;
import org.corehours.ledger.HalfSponsors;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.UsageRecord;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.store.FileVersion;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** Commits the import, once no safeguard has refused it, and records the sponsors of its days. A dry run stores nothing. */
record StoreTasklet(
        ReportRequest request,
        Archive archive,
        RunImport imported,
        Supplier<LedgerSource.Sums> sums,
        Supplier<Ledger> ledger)
        implements CountingTasklet {

    @Override
    public Counts run() {
        if (!request.mode().isDurable()) {
            return Counts.NONE;
        }
        Disk.folder(archive.folder());
        // The gaps come first, because their days are no gap any more once they are recorded.
        UsageRecord record = ledger.get().days();
        archive.acceptedGaps().add(record.acceptedGaps());
        NavigableMap<LocalDate, FileVersion> files = imported.runs().commit(record.coverage());
        archive.migrate();
        sums.get().summing().keep(files);
        Map<Period, HalfSponsors> sponsors = ledger.get()
                .sponsorsToRecord(
                        request.type() == ReportType.SPONSORS,
                        request.mode() == Mode.EMAIL,
                        request.type() == ReportType.BILL);
        sponsors.forEach(archive.sponsors()::write);
        return new Counts(files.size(), sponsors.size());
    }
}
