package org.corehours.report.view;

import org.corehours.text.Numbers;
import org.corehours.usage.Party;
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
    /** The efficiencies again, but empty where they were not measured. */
    record Measured(String cpu, String gpu, String memory) {}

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
                Numbers.grouped(row.totals().jobs()),
                Numbers.grouped(row.cpuHours()),
                row.cpuRank().toString(),
                row.cpuEfficiency(),
                row.onGpuPartition(),
                Numbers.grouped(row.gpuHours()),
                row.gpuRankText(),
                row.gpuEfficiency(),
                row.memoryEfficiency(),
                new Measured(
                        Numbers.percent(row.totals().cpu()),
                        Numbers.percent(row.totals().gpu()),
                        Numbers.percent(row.totals().memory())));
    }
}
