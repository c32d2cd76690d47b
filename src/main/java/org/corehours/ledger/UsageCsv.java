package org.corehours.ledger;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.StoredCsv;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;
import org.corehours.usage.UsageRow;

/** Writes the usage table as CSV. The first 14 columns are those of Princeton's archive, and new columns go last. */
public final class UsageCsv {
    private static final List<String> FIRST_COLUMNS = List.of(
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
            "gpu-measured");

    private static final List<Measure> LATER_MEASURES = Stream.of(Measure.values())
            .filter(measure -> !FIRST_COLUMNS.contains(measure.column()))
            .toList();

    public static final String HEADER = SafeCsv.line(
            Stream.concat(FIRST_COLUMNS.stream(), LATER_MEASURES.stream().map(Measure::column))
                    .toList());

    private UsageCsv() {}

    public static String of(List<UsageRow> rows) {
        return rows.stream().map(UsageCsv::line).collect(Collectors.joining("", HEADER, ""));
    }

    /** Whether a stored table has the same people, sponsors and seconds as another. Jobs and efficiencies may differ. */
    public static boolean hasSameHours(Path one, Path other) {
        try {
            return Files.exists(one) && hoursIn(one).equals(hoursIn(other));
        } catch (Failure damaged) {
            return false;
        }
    }

    private static List<List<Optional<String>>> hoursIn(Path file) {
        return StoredCsv.rows(file, Disk.contents(file).orElseThrow()).stream()
                .map(row -> Stream.of("cluster", "partition", "sponsor", "netid", "cpu-seconds", "gpu-seconds")
                        .map(row::get)
                        .toList())
                .toList();
    }

    public static String line(UsageRow row) {
        List<Object> cells = new ArrayList<>(List.of(
                row.cluster(),
                row.sponsor().map(Party::id).orElse(""),
                row.netid(),
                row.name(),
                row.cpuHours(),
                row.cpuEfficiency(),
                row.cpuRank(),
                row.gpuHours(),
                row.gpuEfficiency(),
                row.gpuRankText(),
                row.totals().jobs() == 0 ? "" : row.totals().jobs(),
                String.join(",", row.accounts()),
                row.partition(),
                row.cluster() + "__" + row.partition(),
                row.totals().amounts().cpu(),
                row.totals().amounts().gpu(),
                row.memoryEfficiency(),
                row.totals().cpuMeasured() + "%",
                row.gpuMeasured()));
        LATER_MEASURES.forEach(measure -> cells.add(row.totals().amounts().cell(measure)));
        return SafeCsv.line(cells);
    }
}
