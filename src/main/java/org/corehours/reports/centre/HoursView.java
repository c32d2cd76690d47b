package org.corehours.reports.centre;

import static org.corehours.platform.Language.NUMBERS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.platform.Phrases;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;

/**
 * Shows CPU-hours or GPU-hours by month and department, as a stacked chart and as a table.
 *
 * @param shortNames says that the names fit in the table's heading. Otherwise, the heading has only their letters.
 */
record HoursView(String unit, List<Key> keys, boolean shortNames, ColumnChart chart, List<Row> rows, Row total) {
    /** A reader cannot tell more colours than this apart. */
    private static final int MOST_COLOURS = 7;

    private static final int LONGEST_SHORT_NAME = 12;
    private static final double HOUR = 3600;

    /** A line of the legend. */
    record Key(String style, String letter, String name) {}

    /** A row has no cells if its month is not on record. */
    record Row(String month, String marks, boolean recorded, List<String> cells, String sum) {}

    private record Layer(Key key, Set<String> departments) {}

    /** A department has the same colour and letter in both charts. */
    static List<HoursView> of(CentreFigures figures, Phrases phrases) {
        List<Layer> layers = layers(figures, phrases);
        return Stream.of(Measure.CPU, Measure.GPU)
                .filter(resource -> resource == Measure.CPU || figures.hasGpus())
                .map(resource -> of(figures, resource, layers, phrases))
                .toList();
    }

    private static List<Layer> layers(CentreFigures figures, Phrases phrases) {
        Amounts all = figures.total.amounts();
        Map<String, Double> shares = new TreeMap<>();
        figures.departments
                .group(figures.rows)
                .forEach((name, rows) -> shares.put(
                        name,
                        (double) Tally.seconds(rows, Measure.CPU) / (double) Math.max(1, all.cpu())
                                + (double) Tally.seconds(rows, Measure.GPU) / (double) Math.max(1, all.gpu())));
        List<String> names = shares.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        int named = names.size() <= MOST_COLOURS ? names.size() : MOST_COLOURS - 1;
        List<Layer> layers = new ArrayList<>();
        for (int i = 0; i < named; i++) {
            layers.add(new Layer(
                    new Key("s" + i, Character.toString('A' + i), figures.departments.label(names.get(i))),
                    Set.of(names.get(i))));
        }
        if (named < names.size()) {
            layers.add(new Layer(
                    new Key(
                            "rest",
                            Character.toString('A' + named),
                            phrases.get("centre.others", Map.of("count", names.size() - named))),
                    Set.copyOf(names.subList(named, names.size()))));
        }
        return layers;
    }

    private static HoursView of(CentreFigures figures, Measure resource, List<Layer> all, Phrases phrases) {
        List<Long> totals = seconds(figures.rows, figures, resource, all);
        List<Layer> layers = IntStream.range(0, all.size())
                .filter(i -> resource == Measure.CPU || totals.get(i) > 0)
                .mapToObj(all::get)
                .toList();
        List<Row> rows = new ArrayList<>();
        List<ColumnChart.Column> columns = new ArrayList<>();
        for (CentreMonth month : figures.months) {
            boolean recorded = month.isOnRecord() && (resource == Measure.CPU || figures.recordsGpusIn(month));
            List<Long> seconds = recorded ? seconds(month.rows(), figures, resource, layers) : List.of();
            rows.add(row(Wording.month(month), Wording.marks(month), recorded, seconds));
            columns.add(new ColumnChart.Column(
                    month.month(),
                    Wording.marks(month),
                    seconds.stream().map(each -> each / HOUR).toList(),
                    NUMBERS.compact((double) sum(seconds) / HOUR)));
        }
        String unit = resource.unit();
        List<Key> keys = layers.stream().map(Layer::key).toList();
        return new HoursView(
                unit,
                keys,
                keys.stream().allMatch(key -> key.name().length() <= LONGEST_SHORT_NAME),
                ColumnChart.of(
                        phrases.get("centre.hours-chart", Map.of("unit", unit, "unitName", figures.departments.word())),
                        720,
                        250,
                        ColumnChart.Axis.HOURS,
                        keys.stream()
                                .map(key -> new ColumnChart.Series(key.style(), key.letter()))
                                .toList(),
                        columns,
                        phrases),
                rows,
                row(
                        "",
                        Wording.marks(figures.isWhole(), false),
                        true,
                        seconds(figures.rows, figures, resource, layers)));
    }

    private static List<Long> seconds(
            List<HistoryRow> rows, CentreFigures figures, Measure resource, List<Layer> layers) {
        Map<String, List<HistoryRow>> own = figures.departments.group(rows);
        return layers.stream()
                .map(layer -> layer.departments().stream()
                        .mapToLong(name -> Tally.seconds(own.getOrDefault(name, List.of()), resource))
                        .sum())
                .toList();
    }

    private static Row row(String month, String marks, boolean recorded, List<Long> seconds) {
        return new Row(
                month, marks, recorded, seconds.stream().map(Wording::hours).toList(), Wording.hours(sum(seconds)));
    }

    private static long sum(List<Long> seconds) {
        return seconds.stream().mapToLong(Long::longValue).sum();
    }

    /** Counts the columns of the table, except the one that names the month. */
    int columns() {
        return keys.size() + 1;
    }
}
