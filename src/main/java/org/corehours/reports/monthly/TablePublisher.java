package org.corehours.reports.monthly;

import java.nio.file.Path;
import java.util.List;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.Workspace;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.SideTable;
import org.corehours.ledger.UsageCsv;
import org.corehours.ledger.ingest.RunImport;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.records.RecordOutcome;
import org.corehours.usage.Period;

/** Puts the finished usage table, and the files that go with it, into {@code --out} and into the archive. */
@JobScoped
record TablePublisher(
        Request request,
        Workspace workspace,
        Archive archive,
        RunImport imported,
        Ledger ledger,
        ReportData data,
        Console console)
        implements CountingTasklet {

    @Override
    public Counts run() {
        List<SideTable> sideTables = data.figures().sideTables();
        request.output().folder().ifPresent(out -> {
            Disk.copy(workspace.table(), out.resolve("usage.csv"));
            sideTables.forEach(table -> table.writeInto(out));
        });
        if (request.mode().isDurable()) {
            archive(request.period(), sideTables);
        }
        return new Counts(1 + sideTables.size(), request.mode().isDurable() ? 1 + sideTables.size() : 0);
    }

    private void archive(Period period, List<SideTable> sideTables) {
        Path file = archive.usageTable(period);
        // An earlier release's tables of the same hours have job counts, efficiencies and waits that its history lacks.
        boolean archivedKnowsMore =
                !ledger.fromHistory(ledger.clusters()).isEmpty() && UsageCsv.hasSameHours(file, workspace.table());
        if (!archivedKnowsMore) {
            archive.store(period, workspace.table());
        }
        sideTables.stream()
                .filter(table -> !(archivedKnowsMore && table.needsTheRuns()))
                .forEach(table -> archive.store(period, table));
        data.figures().chargesByMonth().forEach(archive::publish);
        archive.publishHistory(ledger);
        Path rejected = archive.folder().resolve("rejected_" + period.inFileNames() + ".txt");
        if (data.adminFacts().statistics().count(RecordOutcome.REJECTED) > 0) {
            imported.writeRejections(rejected);
        } else {
            Disk.delete(rejected);
        }
        console.note("Archived " + file + ".");
    }
}
