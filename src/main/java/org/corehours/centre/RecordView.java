package org.corehours.centre;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Period;

/**
 * How much of the period is on record, and where it comes from.
 *
 * @param fromHistory the months that come from there, at least in part
 * @param anyPartial whether some figures cover only a part of their month
 */
record RecordView(
        boolean whole, List<Hole> holes, int moreHoles, String fromHistory, boolean anyPartial, boolean notOver) {
    private static final int MOST_HOLES = 8;

    /** With no {@code cluster} where the days are missing for all. */
    record Hole(String cluster, String days) {}

    static RecordView of(CentreFigures figures) {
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
                        stretches(everywhere.stream()).map(days -> new Hole("", days)),
                        lacking.entrySet().stream()
                                .flatMap(own -> stretches(own.getValue().stream())
                                        .map(days -> new Hole(Wording.cluster(own.getKey()), days))))
                .toList();
        return new RecordView(
                figures.isWhole(),
                holes.stream().limit(MOST_HOLES).toList(),
                Math.max(0, holes.size() - MOST_HOLES),
                stretches(months.stream()
                                .filter(CentreMonth::isFromHistory)
                                .flatMap(month -> month.days().days()))
                        .collect(Collectors.joining(", ")),
                !figures.isWhole() || months.stream().anyMatch(CentreMonth::isCut),
                !figures.data.dates().byClock().isAfter(figures.data.period().last()));
    }

    /** Whether there is anything to say. */
    boolean any() {
        return !whole || !fromHistory.isEmpty();
    }

    boolean anyMarks() {
        return anyPartial || any();
    }

    /** Days in order, joined where they follow each other. */
    private static Stream<String> stretches(Stream<LocalDate> days) {
        Deque<Period> stretches = new ArrayDeque<>();
        days.forEachOrdered(day -> stretches.add(new Period(
                !stretches.isEmpty() && stretches.getLast().dayAfter().equals(day)
                        ? stretches.removeLast().first()
                        : day,
                day)));
        return stretches.stream().map(Wording::period);
    }
}
