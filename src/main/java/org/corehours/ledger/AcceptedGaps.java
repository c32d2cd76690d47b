package org.corehours.ledger;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.Sheet;
import org.corehours.usage.Period;

/**
 * The gaps that an administrator accepted with {@code --force}. They are stored so that the gap safeguard does not also
 * refuse the next period that overlaps them.
 */
public record AcceptedGaps(Path file) {
    private static final List<String> COLUMNS = List.of("start", "end", "cluster");

    List<Gap> read() {
        return Files.exists(file)
                ? Sheet.read(file, COLUMNS).rows().stream()
                        .map(AcceptedGaps::gap)
                        .toList()
                : List.of();
    }

    private static Gap gap(Sheet.Row row) {
        try {
            return new Gap(
                    row.get("cluster").map(SafeCsv::unguard),
                    new Period(LocalDate.parse(row.required("start")), LocalDate.parse(row.required("end"))));
        } catch (DateTimeException | IllegalArgumentException e) {
            throw row.error("start and end must be days in order, written as 2026-12-01");
        }
    }

    public void add(List<Gap> gaps) {
        if (!gaps.isEmpty()) {
            Disk.writeDurably(
                    file,
                    SafeCsv.table(
                            COLUMNS,
                            Stream.concat(read().stream(), gaps.stream())
                                    .distinct()
                                    .map(gap -> List.of(
                                            gap.days().first(),
                                            gap.days().last(),
                                            gap.cluster().orElse("")))));
        }
    }
}
