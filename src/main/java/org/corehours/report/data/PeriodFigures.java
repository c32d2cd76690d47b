package org.corehours.report.data;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.archive.SideTable;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.usage.CountingRules;
import org.corehours.usage.ModelRow;
import org.corehours.usage.Period;
import org.corehours.usage.UsageTable;
import org.corehours.usage.Wait;

/**
 * The tables of a period, from which both the mailed reports and the centre's page are made.
 *
 * @param charges is empty if the site, or this type of report, has no charges
 * @param allocations is empty if the site has no allocations
 */
public record PeriodFigures(
        CountingRules rules,
        UsageTable table,
        List<ModelRow> models,
        List<Wait> waits,
        Optional<List<Charge>> charges,
        Optional<List<AllocationUse>> allocations,
        Dates dates) {
    /**
     * When the report is made.
     *
     * @param today the day by the clock, or {@code --as-of}
     * @param byClock the day by the clock, on which quotas and Slurm's counters are read
     */
    public record Dates(LocalDate today, LocalDate byClock) {}

    public Period period() {
        return rules.period();
    }

    /** The CSV files that go beside the usage table. */
    public List<SideTable> sideTables() {
        List<SideTable> tables = new ArrayList<>(List.of(SideTable.models(models), SideTable.waits(waits)));
        charges.map(SideTable::charges).ifPresent(tables::add);
        allocations.map(SideTable::allocations).ifPresent(tables::add);
        return tables;
    }
}
