package org.corehours.archive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.sheet.SafeCsv;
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

    private static final List<Measure> ALL_MEASURES = List.of(Measure.values());

    public static final String HEADER = header(ALL_MEASURES);

    private UsageCsv() {}

    public static String of(List<UsageRow> rows) {
        return of(rows, ALL_MEASURES);
    }

    /** Returns the table as CSV. After the fixed columns, it has a column only for each of the given measures. */
    public static String of(List<UsageRow> rows, List<Measure> measures) {
        return rows.stream().map(row -> line(row, measures)).collect(Collectors.joining("", header(measures), ""));
    }

    public static String line(UsageRow row) {
        return line(row, ALL_MEASURES);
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

    private static String header(List<Measure> measures) {
        return SafeCsv.line(
                Stream.concat(FIRST_COLUMNS.stream(), later(measures).map(Measure::column))
                        .toList());
    }

    private static Stream<Measure> later(List<Measure> measures) {
        return measures.stream().filter(measure -> !FIRST_COLUMNS.contains(measure.column()));
    }

    private static String line(UsageRow row, List<Measure> measures) {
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
        later(measures).forEach(measure -> cells.add(row.totals().amounts().cell(measure)));
        return SafeCsv.line(cells);
    }
}
