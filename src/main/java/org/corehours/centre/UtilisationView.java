package org.corehours.centre;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.text.Numbers;

/**
 * Each cluster's use against its capacity, and why some are left out.
 *
 * @param noCapacity those that have months without a known capacity
 * @param stated those whose capacity is the site's own figure
 * @param noUse those that have a capacity, and no use on record
 * @param belowSreport those that have months with far less use on record than sreport counts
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
     * One cluster's CPUs or GPUs.
     *
     * @param overall of the months whose use and capacity are both known
     * @param overfull whether more was used than there was, as on shared CPUs or with too low a figure in the settings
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

    static UtilisationView of(CentreFigures figures) {
        return new UtilisationView(
                figures.utilisation.stream()
                        .filter(each -> !each.known().isEmpty())
                        .map(UtilisationView::panel)
                        .toList(),
                names(figures, Utilisation::lacksCapacity),
                names(
                        figures,
                        each -> each.months().stream()
                                .noneMatch(month -> month.used().isPresent())),
                names(figures, each -> each.months().stream().anyMatch(Utilisation.Month::belowSreport)),
                names(figures, each -> each.known().stream().anyMatch(Utilisation.Month::stated)),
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

    private static String names(CentreFigures figures, Predicate<Utilisation> wanted) {
        return figures.utilisation.stream()
                .filter(wanted)
                .map(each -> Wording.cluster(each.cluster()) + " " + each.resource() + "s")
                .collect(Collectors.joining(", "));
    }

    private static Panel panel(Utilisation own) {
        List<Utilisation.Month> known = own.known();
        boolean whole = known.stream().allMatch(Utilisation.Month::whole);
        return new Panel(
                Wording.cluster(own.cluster()),
                own.resource() + "s",
                !whole,
                known.size() < own.months().size()
                        ? known.size() + " of " + own.months().size() + " months"
                        : "",
                known.stream()
                        .anyMatch(month ->
                                month.used().orElseThrow() > month.capacity().orElseThrow()),
                known.stream().anyMatch(month -> month.down().isPresent()),
                row("", Wording.marks(whole, false), known),
                ColumnChart.of(
                        "Share of the capacity that was used, by month",
                        340,
                        170,
                        ColumnChart.Axis.PERCENT,
                        SERIES,
                        own.months().stream().map(UtilisationView::column).toList()),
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
                ? Numbers.share((double) part.getAsLong(), (double) whole.getAsLong())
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
