package org.corehours.reports.monthly;

import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import org.corehours.usage.Party;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageRow;

/** A row of the usage table. */
record RowView(
        String cluster,
        String partition,
        String netid,
        String name,
        String sponsor,
        String accounts,
        String jobs,
        String cpuHours,
        String cpuRank,
        String cpuEfficiency,
        boolean gpuPartition,
        String gpuHours,
        String gpuRank,
        String gpuEfficiency,
        String memoryEfficiency,
        Measured measured) {
    /** The same efficiencies as in the row, except that one that was not measured is empty. */
    record Measured(String cpu, String gpu, String memory) {}

    /** Rows that come only from the history have no count of jobs. */
    static String jobs(List<UsageRow> rows) {
        long jobs = Totals.of(rows).jobs();
        return jobs == 0 ? "--" : NUMBERS.grouped(jobs);
    }

    static RowView of(UsageRow row) {
        return new RowView(
                row.cluster(),
                row.partition(),
                row.netid().toString(),
                row.name(),
                row.sponsor()
                        .filter(sponsor -> !sponsor.isAccount())
                        .map(Party::id)
                        .orElse(""),
                String.join(", ", row.accounts()),
                jobs(List.of(row)),
                NUMBERS.grouped(row.cpuHours()),
                row.cpuRank().toString(),
                row.cpuEfficiency(),
                row.onGpuPartition(),
                NUMBERS.grouped(row.gpuHours()),
                row.gpuRankText(),
                row.gpuEfficiency(),
                row.memoryEfficiency(),
                new Measured(
                        NUMBERS.percent(row.totals().cpu()),
                        NUMBERS.percent(row.totals().gpu()),
                        NUMBERS.percent(row.totals().memory())));
    }
}
