package org.corehours.reports.centre;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Phrases;
import org.corehours.usage.Period;

/**
 * Says how much of the period is on record, and where the figures come from.
 *
 * @param fromHistory names the months that come from the history, at least in part.
 * @param anyPartial says that some figures cover only a part of their month.
 */
record RecordView(
        boolean whole, List<Hole> holes, int moreHoles, String fromHistory, boolean anyPartial, boolean notOver) {
    private static final int MOST_HOLES = 8;

    /** A stretch of missing days. The {@code cluster} is empty if the days are missing for all clusters. */
    record Hole(String cluster, String days) {}

    static RecordView of(CentreFigures figures, Phrases phrases) {
        List<CentreMonth> months = figures.months;
        SortedMap<String, List<LocalDate>> lacking = new TreeMap<>();
        List<LocalDate> everywhere = new ArrayList<>();
        for (CentreMonth month : months) {
            List<LocalDate> common = month.days()
                    .days()
                    .filter(day -> month.clusters().keySet().stream()
                            .allMatch(cluster -> month.lacking()
                                    .getOrDefault(cluster, List.of())
                                    .contains(day)))
                    .toList();
            everywhere.addAll(common);
            month.lacking()
                    .forEach((cluster, days) -> days.stream()
                            .filter(day -> !common.contains(day))
                            .forEach(lacking.computeIfAbsent(cluster, absent -> new ArrayList<>())::add));
        }
        List<Hole> holes = Stream.concat(
                        stretches(everywhere.stream(), phrases).map(days -> new Hole("", days)),
                        lacking.entrySet().stream()
                                .flatMap(own -> stretches(own.getValue().stream(), phrases)
                                        .map(days -> new Hole(Wording.cluster(own.getKey(), phrases), days))))
                .toList();
        return new RecordView(
                figures.isWhole(),
                holes.stream().limit(MOST_HOLES).toList(),
                Math.max(0, holes.size() - MOST_HOLES),
                stretches(
                                months.stream()
                                        .filter(CentreMonth::isFromHistory)
                                        .flatMap(month -> month.days().days()),
                                phrases)
                        .collect(Collectors.joining(", ")),
                !figures.isWhole() || months.stream().anyMatch(CentreMonth::isCut),
                !figures.data.dates().byClock().isAfter(figures.data.period().last()));
    }

    /** Says whether the report needs a remark about missing days or the history. */
    boolean any() {
        return !whole || !fromHistory.isEmpty();
    }

    boolean anyMarks() {
        return anyPartial || any();
    }

    /** Takes days in order, joins consecutive ones into periods, and writes each period. */
    private static Stream<String> stretches(Stream<LocalDate> days, Phrases phrases) {
        return Period.joined(days).stream().map(stretch -> Wording.period(stretch, phrases));
    }
}
