package org.corehours.reports.monthly;

import static org.corehours.platform.Language.NUMBERS;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.mail.Capped;
import org.corehours.reports.Groupings;
import org.corehours.usage.ModelRow;
import org.corehours.usage.Rounding;
import org.corehours.usage.Wait;

/**
 * The GPU models that a reader used, and how long jobs wait on the reader's partitions.
 *
 * @param busiestWaits has the waits of the partitions on which the reader ran the most jobs.
 */
record HardwareView(Capped<Model> models, Capped<Queue> waits, Capped<Queue> busiestWaits) {
    private static final int BUSIEST = 4;

    /** The {@code model} is empty if Slurm recorded none. */
    record Model(String model, String hours) {}

    /** Nine jobs in ten started within {@code slowest}. */
    record Queue(String cluster, String partition, String typical, String slowest) {}

    static HardwareView of(OwnFigures own, ReportData data, int mostRows) {

        record Partition(String cluster, String name) {}
        Map<Partition, Long> jobs = own.rows().stream()
                .collect(Collectors.toMap(
                        row -> new Partition(row.cluster(), row.partition()),
                        row -> row.totals().jobs(),
                        Long::sum));
        Map<Partition, Set<String>> models = own.models().stream()
                .collect(Collectors.groupingBy(
                        row -> new Partition(row.cluster(), row.partition()),
                        Collectors.mapping(ModelRow::model, Collectors.toSet())));
        // Someone who used a GPU model gets that model's wait, because the partition's may be mostly another model's.
        List<Wait> waits = data.figures().waits().stream()
                .filter(wait -> jobs.containsKey(new Partition(wait.cluster(), wait.partition())))
                .filter(wait -> models.getOrDefault(new Partition(wait.cluster(), wait.partition()), Set.of(""))
                        .contains(wait.model()))
                .sorted(Comparator.comparingLong(
                        wait -> -jobs.getOrDefault(new Partition(wait.cluster(), wait.partition()), 0L)))
                .toList();
        return new HardwareView(
                Capped.of(
                        Groupings.byModel(own.models()),
                        mostRows,
                        model -> new Model(model.getKey(), NUMBERS.grouped(Rounding.hours(model.getValue())))),
                Capped.of(waits, mostRows, HardwareView::queue),
                Capped.of(waits, Math.min(BUSIEST, mostRows), HardwareView::queue));
    }

    private static Queue queue(Wait wait) {
        return new Queue(
                wait.cluster(),
                wait.queue(),
                NUMBERS.duration(wait.medianSeconds()),
                NUMBERS.duration(wait.p90Seconds()));
    }
}
