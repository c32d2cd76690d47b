package org.corehours.ledger.ingest;

import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.platform.Console;
import org.corehours.platform.Warnings;
import org.corehours.records.ReadStatistics;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;

/** Has the runs added up, and refuses a period that would give empty reports. */
@JobScoped
record AddUpTasklet(
        Request request, WantedDays wanted, Input input, LedgerSource.Sums sums, Console console, Warnings warnings)
        implements CountingTasklet {

    private String adviceForEmptyPeriod() {
        if (request.type() == MailingType.BILL) {
            return "--month chooses another month. If no job ran in this one, --force gap closes its bill all the same";
        }
        Period nextMonth = Period.monthFrom(request.period().dayAfter().withDayOfMonth(1));
        return "Choose the period with --start and --end"
                + (input.callsSacct()
                        ? ". If your jobs are newer, replace --months with " + nextMonth.asOptions()
                        : "");
    }

    @Override
    public Counts run() {
        ReadStatistics statistics = sums.totals().statistics();
        statistics.warningsFor(request.type()).forEach(warnings::add);
        if (wanted.needsRuns() && !sums.record().hasUsage()) {
            throw statistics.noRunIn(
                    request.period(), request.rules().zone(), !input.callsSacct(), adviceForEmptyPeriod());
        }
        UsageAccumulator usage = sums.totals().usage();
        console.note(
                "Read " + statistics.read() + " records; " + usage.runs() + " runs fall in " + request.period() + ".");
        return new Counts(usage.runs(), usage.keys().size());
    }
}
