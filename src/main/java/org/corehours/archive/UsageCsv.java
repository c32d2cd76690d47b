package org.corehours.archive;

import java.util.List;
import java.util.stream.Collectors;
import org.corehours.sheet.SafeCsv;
import org.corehours.usage.Sponsor;
import org.corehours.usage.UsageRow;

/** The usage table's file form. The first 14 columns are those of Princeton's archive; new ones go last. */
public final class UsageCsv {
    public static final String HEADER = SafeCsv.line(List.of(
            "cluster",
            "sponsor",
            "netid",
            "name",
            "cpu-hours",
            "CPU-eff",
            "CPU-rank",
            "gpu-hours",
            "GPU-eff",
            "GPU-rank",
            "jobs",
            "account",
            "partition",
            "cluster-partition",
            "cpu-seconds",
            "gpu-seconds",
            "mem-eff",
            "cpu-measured",
            "gpu-measured"));

    private UsageCsv() {}

    public static String of(List<UsageRow> rows) {
        return HEADER + lines(rows);
    }

    public static String lines(List<UsageRow> rows) {
        return rows.stream().map(UsageCsv::line).collect(Collectors.joining());
    }

    private static String line(UsageRow row) {
        return SafeCsv.line(List.of(
                row.cluster(),
                row.sponsor().map(Sponsor::id).orElse(""),
                row.netid(),
                row.name(),
                row.cpuHours(),
                row.cpuEfficiency(),
                row.cpuRank(),
                row.gpuHours(),
                row.gpuEfficiency(),
                row.gpuRankText(),
                row.totals().jobs(),
                String.join(",", row.accounts()),
                row.partition(),
                row.cluster() + "__" + row.partition(),
                row.totals().cpuSeconds(),
                row.totals().gpuSeconds(),
                row.memoryEfficiency(),
                row.totals().cpuMeasured() + "%",
                row.gpuMeasured()));
    }
}
