package org.corehours.batch.ingest;

import java.time.LocalDate;
import java.util.Optional;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.host.Console;
import org.corehours.host.Warnings;
import org.corehours.ingest.LedgerSource;
import org.corehours.ingest.WantedDays;
import org.corehours.ledger.LedgerRules;
import org.corehours.report.data.AllocationSources;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.ReadStatistics;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** Adds up the runs of the period and of the time before it, and refuses a period that would give empty reports. */
record AddUpTasklet(
        ReportRequest request,
        WantedDays wanted,
        AllocationSources allocations,
        Input input,
        RunImport imported,
        LedgerRules judging,
        JobValue<LedgerSource.Sums> sums,
        Console console,
        Warnings warnings)
        implements CountingTasklet {

    @Override
    public Counts run() {
        Period period = request.period();
        Optional<LocalDate> allocationsFrom = allocations.earliestStart(wanted.allocationsOn());
        sums.set(imported.ledgers()
                .addUp(
                        request.rules(),
                        wanted.spanFor(period, allocationsFrom),
                        allocationsFrom,
                        judging,
                        request.mode().isDurable()));

        ReadStatistics statistics = sums.get().totals().statistics();
        statistics.warnings().forEach(warnings::add);
        // Alerts about storage and about Slurm's limits need no jobs.
        if (!sums.get().record().hasUsage() && request.type() != ReportType.WATCH) {
            throw statistics.noRunIn(period, request.rules().zone(), !input.callsSacct());
        }
        long runs = sums.get().totals().usage().runs();
        console.note("Read " + statistics.read() + " records; " + runs + " runs fall in " + period + ".");
        return new Counts(runs, sums.get().totals().usage().keys().size());
    }
}
