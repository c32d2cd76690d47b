package org.corehours.reports.centre;

import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Phrases;

/**
 * Compares each cluster's use with its capacity, and says why some clusters are left out.
 *
 * @param noCapacity names the clusters that have months without a known capacity.
 * @param stated names the clusters whose capacity comes from the site's settings.
 * @param noUse names the clusters that have a capacity, but no use on record.
 * @param belowSreport names the clusters that have months with far less use on record than sreport counts.
 */
record UtilisationView(
        List<Panel> panels,
        String noCapacity,
        String noUse,
        String belowSreport,
        String stated,
        boolean anyFromSreport,
        boolean sreportAsked,
        boolean sreportFailed) {
    private static final List<ColumnChart.Series> SERIES =
            List.of(new ColumnChart.Series("s0", ""), new ColumnChart.Series("down", ""));

    /**
     * The figures for one cluster's CPUs or GPUs.
     *
     * @param overall sums the months whose use and capacity are both known.
     * @param overfull says that the use exceeds the capacity. That happens if CPUs are shared, or if the capacity in
     *     the settings is too low.
     */
    record Panel(
            String cluster,
            String resource,
            boolean atLeast,
            String someMonths,
            boolean overfull,
            boolean anyDown,
            Row overall,
            ColumnChart chart,
            List<Row> rows) {}

    /** Each figure is empty where it is not known. */
    record Row(String month, String marks, String capacity, String used, String down) {}

    static UtilisationView of(CentreFigures figures, Phrases phrases) {
        return new UtilisationView(
                figures.utilisation.stream()
                        .filter(each -> !each.known().isEmpty())
                        .map(each -> panel(each, phrases))
                        .toList(),
                names(figures, phrases, Utilisation::lacksCapacity),
                names(
                        figures,
                        phrases,
                        each -> each.months().stream()
                                .noneMatch(month -> month.used().isPresent())),
                names(figures, phrases, each -> each.months().stream().anyMatch(Utilisation.Month::belowSreport)),
                names(figures, phrases, each -> each.known().stream().anyMatch(Utilisation.Month::stated)),
                figures.utilisation.stream()
                        .flatMap(each -> each.known().stream())
                        .anyMatch(month -> !month.stated()),
                figures.capacities.asked(),
                figures.capacities.failure().isPresent());
    }

    boolean any() {
        return !panels.isEmpty();
    }

    boolean anyDown() {
        return panels.stream().anyMatch(Panel::anyDown);
    }

    boolean anyLeftOut() {
        return !(noCapacity.isEmpty() && noUse.isEmpty() && belowSreport.isEmpty());
    }

    private static String names(CentreFigures figures, Phrases phrases, Predicate<Utilisation> wanted) {
        return figures.utilisation.stream()
                .filter(wanted)
                .map(each -> Wording.cluster(each.cluster(), phrases) + " " + each.hardware())
                .collect(Collectors.joining(", "));
    }

    private static Panel panel(Utilisation own, Phrases phrases) {
        List<Utilisation.Month> known = own.known();
        boolean whole = known.stream().allMatch(Utilisation.Month::whole);
        return new Panel(
                Wording.cluster(own.cluster(), phrases),
                own.hardware(),
                !whole,
                known.size() < own.months().size()
                        ? phrases.get(
                                "centre.some-months",
                                Map.of(
                                        "known",
                                        known.size(),
                                        "all",
                                        own.months().size()))
                        : "",
                known.stream()
                        .anyMatch(month ->
                                month.used().orElseThrow() > month.capacity().orElseThrow()),
                known.stream().anyMatch(month -> month.down().isPresent()),
                row("", Wording.marks(whole, false), known),
                ColumnChart.of(
                        phrases.get("centre.capacity-chart"),
                        340,
                        170,
                        ColumnChart.Axis.PERCENT,
                        SERIES,
                        own.months().stream().map(UtilisationView::column).toList(),
                        phrases),
                own.months().stream()
                        .map(month -> row(Wording.month(month.of()), marks(month), List.of(month)))
                        .toList());
    }

    private static String marks(Utilisation.Month month) {
        return month.isKnown() ? Wording.marks(month.whole() && !month.of().isCut(), false) : "";
    }

    private static Row row(String label, String marks, List<Utilisation.Month> months) {
        OptionalLong capacity = sum(months, Utilisation.Month::capacity);
        return new Row(
                label,
                marks,
                capacity.isPresent() ? Wording.hours(capacity.getAsLong()) : "",
                share(sum(months, Utilisation.Month::used), capacity),
                share(sum(months, Utilisation.Month::down), capacity));
    }

    private static OptionalLong sum(List<Utilisation.Month> months, Function<Utilisation.Month, OptionalLong> figure) {
        return months.stream().map(figure).allMatch(OptionalLong::isPresent)
                ? OptionalLong.of(months.stream()
                        .map(figure)
                        .mapToLong(OptionalLong::orElseThrow)
                        .sum())
                : OptionalLong.empty();
    }

    private static String share(OptionalLong part, OptionalLong whole) {
        return part.isPresent() && whole.isPresent()
                ? NUMBERS.share((double) part.getAsLong(), (double) whole.getAsLong())
                : "";
    }

    private static ColumnChart.Column column(Utilisation.Month month) {
        List<Double> percents = month.isKnown()
                ? Stream.of(month.used(), month.down())
                        .map(seconds -> 100
                                * (double) seconds.orElse(0)
                                / (double) month.capacity().orElseThrow())
                        .toList()
                : List.of();
        return new ColumnChart.Column(month.of().month(), marks(month), percents, "");
    }
}
