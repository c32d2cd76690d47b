package org.corehours.batch.reports;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.corehours.archive.Archive;
import org.corehours.archive.SideTable;
import org.corehours.archive.UsageCsv;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.RunImport;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.ledger.Ledger;
import org.corehours.report.data.ReportData;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.RecordOutcome;
import org.corehours.usage.Period;

/** Puts the finished usage table, and the files that go with it, into {@code --out} and into the archive. */
record TablePublisher(
        ReportRequest request,
        Workspace workspace,
        RunImport imported,
        Supplier<Ledger> ledger,
        Supplier<ReportData> data,
        Console console) {
    void putInPlace() {
        List<SideTable> sideTables = data.get().figures().sideTables();
        request.output().folder().ifPresent(out -> {
            Disk.copy(workspace.table(), out.resolve("usage.csv"));
            sideTables.forEach(table -> table.writeInto(out));
        });
        if (request.mode().isDurable()) {
            archive(request.basePath().archive(), request.period(), sideTables);
        }
    }

    private void archive(Archive archive, Period period, List<SideTable> sideTables) {
        Path file = archive.usageTable(period);
        // An earlier release's tables of the same hours have job counts, efficiencies and waits that its history lacks.
        boolean archivedKnowsMore =
                !ledger.get().fromHistory(ledger.get().clusters()).isEmpty()
                        && UsageCsv.hasSameHours(file, workspace.table());
        if (!archivedKnowsMore) {
            archive.store(period, workspace.table());
        }
        sideTables.stream()
                .filter(table -> !(archivedKnowsMore && table.needsTheJobs()))
                .forEach(table -> archive.store(period, table));
        data.get().figures().chargesByMonth().forEach(archive::publish);
        archive.publishHistory(ledger.get());
        Path rejected = archive.folder().resolve("rejected_" + period.inFileNames() + ".txt");
        if (data.get().adminFacts().statistics().count(RecordOutcome.REJECTED) > 0) {
            imported.writeRejections(rejected);
        } else {
            Disk.delete(rejected);
        }
        console.note("Archived " + file + ".");
    }
}
