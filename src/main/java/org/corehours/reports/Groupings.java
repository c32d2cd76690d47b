package org.corehours.reports;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.usage.Hours;
import org.corehours.usage.ModelRow;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/** The ways in which several views divide their rows. */
public final class Groupings {
    private Groupings() {}

    /** Returns each person's rows. The person with the most CPU-hours comes first. */
    public static List<List<UsageRow>> byPerson(List<UsageRow> rows) {
        return UsageTable.group(rows, row -> row.netid().toString()).values().stream()
                .sorted(Comparator.comparingLong(own -> -Hours.of(own).cpu()))
                .toList();
    }

    /** Returns the rows of each partition of each cluster. */
    public static List<List<UsageRow>> byPartition(List<UsageRow> rows) {
        return UsageTable.group(rows, UsageRow::cluster).values().stream()
                .flatMap(own -> UsageTable.group(own, UsageRow::partition).values().stream())
                .toList();
    }

    /** Returns the GPU-seconds of each model, largest first. The list is empty if Slurm recorded no model at all. */
    public static List<Map.Entry<String, Long>> byModel(List<ModelRow> rows) {
        Map<String, Long> seconds =
                rows.stream().collect(Collectors.toMap(ModelRow::model, ModelRow::gpuSeconds, Long::sum, TreeMap::new));
        return seconds.keySet().stream().allMatch(String::isEmpty)
                ? List.of()
                : seconds.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .toList();
    }
}
