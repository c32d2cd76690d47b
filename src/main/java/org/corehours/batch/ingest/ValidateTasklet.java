package org.corehours.batch.ingest;

import java.util.List;
import java.util.function.Supplier;
import org.corehours.batch.Checkpoint;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.ExportSource;
import org.corehours.batch.JobValue;
import org.corehours.batch.Workspace;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ingest.SacctExport;
import org.corehours.ledger.Past;
import org.corehours.report.data.AllocationSources;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.ReadStatistics;
import org.corehours.sacct.RecordOutcome;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** Says what became of the records, reads the history, and refuses an export that would give wrong or empty reports. */
record ValidateTasklet(
        ReportRequest request,
        Settings settings,

        ExportSource export,
        Checkpoint<String> hiddenJobs,
        Supplier<ExportTotals> totals,
        AllocationSources allocations,
        JobValue<Past> past,
        Workspace workspace,
        Guard guard,
        Console console,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        repeatWhatTheFetchFound();
        ReadStatistics statistics = totals.get().statistics();
        statistics.firstRejections().forEach(rejection -> console.warn("rejected " + rejection));
        statistics.warnings().forEach(warnings::add);
        request.output().folder().ifPresent(out -> Disk.copy(workspace.rejected(), out.resolve("rejected.txt")));
        statistics.requireReadable(settings.safeguards().maxRejected());
        Period period = request.period();
        past.set(request.basePath()
                .archive()
                .read(Past.spanFor(period, allocations.earliestStart(period)), warnings)
                .renamed(settings.clusters(), totals.get().usage().clusterDays().keySet()));
        // Alerts about storage and about Slurm's limits need no jobs.
        if (!past.get().hasUsageIn(period) && request.type() != ReportType.WATCH) {
            statistics.requireRunsIn(period, request.rules().zone(), !export.callsSacct());
        }
        long counted = statistics.count(RecordOutcome.COUNTED);
        console.note("Read " + statistics.read() + " records; " + counted + " runs fall in " + period + ".");
        return new Counts(statistics.read(), counted);
    }

    /** On a restart Batch skips the fetch, and the digest must still say what was wrong with it. */
    private void repeatWhatTheFetchFound() {
        hiddenJobs
                .find()
                .filter(reason -> !guard.hasObjected(Safeguard.PRIVATE_DATA))
                .ifPresent(reason -> guard.enforce(List.of(new Objection(Safeguard.PRIVATE_DATA, reason))));
        if (export.callsSacct()) {
            SacctExport.remarksOn(export.get()).forEach(warnings::add);
        }
    }
}
