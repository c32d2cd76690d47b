package org.corehours.reports.centre;

import static org.corehours.platform.Language.NUMBERS;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.mail.Bar.TableBar;
import org.corehours.platform.Phrases;
import org.corehours.reports.Groupings;
import org.corehours.reports.PeriodFigures;
import org.corehours.usage.Efficiency;
import org.corehours.usage.ModelRow;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;
import org.corehours.usage.Wait;

/** Shows GPU models, waits and efficiency. These come only from the input, because the history does not keep them. */
record ServiceView(
        List<Model> models,
        List<Queue> waits,
        int moreWaits,
        List<Measured> efficiency,
        List<Measured> efficiencyByCluster) {
    private static final int BUSIEST = 20;

    /** The {@code model} is empty if Slurm recorded none. */
    record Model(String model, String hours, String share, TableBar bar) {}

    record Queue(
            String cluster,
            String partition,
            String jobs,
            String median,
            String p90,
            TableBar medianBar,
            TableBar p90Bar) {}

    /** An efficiency is empty if nothing was measured. The {@code cluster} is empty in the row for the whole centre. */
    record Measured(
            String cluster,
            String cpu,
            String cpuMeasured,
            boolean usedGpus,
            String gpu,
            String gpuMeasured,
            String memory) {
        static Measured of(String cluster, List<UsageRow> rows) {
            Totals totals = Totals.of(rows);
            return new Measured(
                    cluster,
                    NUMBERS.percent(totals.cpu()),
                    totals.cpuMeasured() + "%",
                    totals.amounts().gpu() > 0,
                    NUMBERS.percent(totals.gpu()),
                    totals.gpuMeasured() + "%",
                    NUMBERS.percent(totals.memory()));
        }
    }

    static ServiceView of(PeriodFigures data, Phrases phrases) {
        List<UsageRow> rows = data.table().rows();
        Totals totals = Totals.of(rows);
        boolean measured =
                Stream.of(totals.cpu(), totals.gpu(), totals.memory()).anyMatch(Efficiency::isMeasured);
        Map<String, List<UsageRow>> clusters = UsageTable.group(rows, UsageRow::cluster);
        List<List<Wait>> waits = data.waits().stream()
                .filter(wait -> wait.model().isEmpty())
                .map(partition -> withModels(partition, data.waits()))
                .toList();
        return new ServiceView(
                models(data.models()),
                waits(waits, phrases),
                Math.max(0, waits.size() - BUSIEST),
                measured ? List.of(Measured.of("", rows)) : List.of(),
                clusters.size() < 2
                        ? List.of()
                        : clusters.entrySet().stream()
                                .map(own -> Measured.of(Wording.cluster(own.getKey(), phrases), own.getValue()))
                                .toList());
    }

    boolean anyModels() {
        return !models.isEmpty();
    }

    boolean anyWaits() {
        return !waits.isEmpty();
    }

    /** Returns a row for each cluster, and then the row for the whole centre. */
    List<Measured> efficiencyRows() {
        return Stream.concat(efficiencyByCluster.stream(), efficiency.stream()).toList();
    }

    boolean anyMeasured() {
        return !efficiency.isEmpty();
    }

    private static List<Model> models(List<ModelRow> rows) {
        List<Map.Entry<String, Long>> models = Groupings.byModel(rows);
        long all = rows.stream().mapToLong(ModelRow::gpuSeconds).sum();
        return models.stream()
                .map(model -> new Model(
                        model.getKey(),
                        Wording.hours(model.getValue()),
                        NUMBERS.share((double) model.getValue(), (double) all),
                        TableBar.of(model.getValue(), models.get(0).getValue())))
                .toList();
    }

    /** A model that all the partition's runs got takes the place of the partition's own row. */
    private static List<Wait> withModels(Wait partition, List<Wait> all) {
        List<Wait> own = all.stream()
                .filter(wait -> wait.cluster().equals(partition.cluster())
                        && wait.partition().equals(partition.partition()))
                .toList();
        return own.size() == 2 && own.get(1).jobs() == partition.jobs() ? own.subList(1, 2) : own;
    }

    private static List<Queue> waits(List<List<Wait>> partitions, Phrases phrases) {
        List<Wait> busiest = partitions.stream()
                .sorted(Comparator.comparingLong(own -> -own.get(0).jobs()))
                .limit(BUSIEST)
                .flatMap(List::stream)
                .toList();
        long longest = busiest.stream().mapToLong(Wait::p90Seconds).max().orElse(0);
        return busiest.stream()
                .map(wait -> new Queue(
                        Wording.cluster(wait.cluster(), phrases),
                        wait.queue(),
                        NUMBERS.grouped(wait.jobs()),
                        NUMBERS.duration(wait.medianSeconds()),
                        NUMBERS.duration(wait.p90Seconds()),
                        TableBar.of(wait.medianSeconds(), longest),
                        TableBar.of(wait.p90Seconds(), longest)))
                .toList();
    }
}
