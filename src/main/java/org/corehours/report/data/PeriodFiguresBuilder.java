package org.corehours.report.data;

import java.util.List;
import java.util.Optional;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.billing.Tariff;
import org.corehours.billing.UnpricedGpuShares;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.settings.Settings;
import org.corehours.usage.ModelRow;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Period;
import org.corehours.usage.SharedGpuHours;

/** Works out a period's tables from the ledger, and warns of what makes them incomplete. */
public record PeriodFiguresBuilder(
        Settings settings,
        AllocationSources allocations,
        Directory directory,
        PeriodFigures.Dates dates,
        Warnings warnings) {
    public PeriodFigures build(Ledger ledger, ExportTotals totals, boolean withCharges) {
        Optional<List<AllocationUse>> uses = allocations.useIn(ledger, dates.byClock());
        uses.ifPresent(all -> new AllocationShares(all, ledger.lineage(), directory)
                .warnings(dates.byClock())
                .forEach(warnings::add));
        totals.waste().warnings().forEach(warnings::add);
        List<MonthUsage> months = ledger.months();
        return new PeriodFigures(
                ledger.rules(),
                ledger.table(),
                ModelRow.of(months),
                totals.usage().waits(),
                settings.billing()
                        .tariff()
                        .filter(any -> withCharges)
                        .map(tariff -> charges(tariff, months, ledger, totals)),
                uses,
                dates);
    }

    private List<Charge> charges(Tariff tariff, List<MonthUsage> months, Ledger ledger, ExportTotals totals) {
        List<Charge> lines = tariff.charge(months, settings.clusters());
        Tariff.unpriced(lines).forEach(warnings::add);
        if (tariff.pricesGpus() && !ledger.table().hasGpus()) {
            warnings.add(
                    "charges: no job has a GPU on record, so no gpu-hour price applies; Slurm records GPUs only if AccountingStorageTRES lists gres/gpu");
        }
        if (tariff.pricesGpus()) {
            UnpricedGpuShares.warning(totals.get(SharedGpuHours.class), lines).ifPresent(warnings::add);
        }
        Period period = ledger.period();
        if (period.first().getDayOfMonth() != 1 || period.dayAfter().getDayOfMonth() != 1) {
            warnings.add(
                    "charges: the period holds only part of a month, so that month's lines are not its whole bill");
        }
        return lines;
    }
}
