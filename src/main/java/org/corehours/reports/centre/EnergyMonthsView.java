package org.corehours.reports.centre;

import static org.corehours.platform.Language.NUMBERS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.energy.Energy;
import org.corehours.energy.EnergyFigures;
import org.corehours.energy.PowerRule;
import org.corehours.platform.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * Shows the energy by month, and the numbers that the paragraph on the method states.
 *
 * @param estimated is false if all of the energy was measured
 * @param metered is the measured share of the energy. It is empty if nothing was measured.
 * @param cpuWatts is one number or a range, as are the other watts. It is empty if no rule gives any.
 */
record EnergyMonthsView(
        ColumnChart chart,
        List<Row> rows,
        boolean anyPartial,
        boolean fromHistory,
        boolean estimated,
        String metered,
        String cpuWatts,
        String gpuWatts,
        String gbWatts,
        List<Conversion> factors) {

    record Row(String month, String marks, boolean known, String kwh, String kg) {}

    record Conversion(String pue, String grams, String source) {}

    /** Returns null if the site does not estimate energy. */
    static @Nullable EnergyMonthsView of(CentreFigures figures, Phrases phrases) {
        return figures.data
                .energy()
                .filter(energy -> !energy.total().equals(Energy.NONE))
                .map(energy -> of(figures, energy, phrases))
                .orElse(null);
    }

    private static EnergyMonthsView of(CentreFigures figures, EnergyFigures energy, Phrases phrases) {
        List<Row> rows = new ArrayList<>();
        List<ColumnChart.Column> columns = new ArrayList<>();
        boolean anyPartial = false;
        for (CentreMonth month : figures.months) {
            Energy own = energy.in(month.month());
            boolean whole = own.whole() && !month.isCut();
            String marks = own.isKnown() ? Wording.marks(whole, month.isFromHistory()) : "";
            anyPartial |= own.isKnown() && !whole;
            rows.add(new Row(
                    Wording.month(month),
                    marks,
                    own.isKnown(),
                    NUMBERS.twoFigures(own.kwh(), own.isLowerBound()),
                    NUMBERS.twoFigures(own.kgCo2e(), own.isLowerBound())));
            columns.add(
                    new ColumnChart.Column(month.month(), marks, own.isKnown() ? List.of(own.kwh()) : List.of(), ""));
        }
        Energy total = energy.total();
        List<PowerRule> rules = energy.rules().watts();
        return new EnergyMonthsView(
                ColumnChart.small(phrases.get("centre.energy-chart"), ColumnChart.Axis.HOURS, columns, phrases),
                rows,
                anyPartial,
                figures.months.stream()
                        .anyMatch(month -> month.isFromHistory()
                                && energy.in(month.month()).isKnown()),
                total.meteredKwh() < total.kwh(),
                total.meteredKwh() > 0 ? NUMBERS.share(total.meteredKwh(), total.kwh()) : "",
                range(rules.stream().flatMap(rule -> Stream.ofNullable(rule.cpu())), phrases),
                range(rules.stream().flatMap(rule -> rule.gpu().values().stream()), phrases),
                range(rules.stream().map(PowerRule::gb), phrases),
                total.factors().stream()
                        .map(each -> new Conversion(
                                NUMBERS.exact(each.pue()), NUMBERS.exact(each.gramsPerKwh()), each.source()))
                        .sorted(Comparator.comparing(Conversion::source).thenComparing(Conversion::toString))
                        .toList());
    }

    private static String range(Stream<Double> watts, Phrases phrases) {
        List<String> all = watts.distinct().sorted().map(NUMBERS::exact).toList();
        return all.size() < 2
                ? String.join("", all)
                : phrases.get("centre.range", Map.of("least", all.get(0), "most", all.get(all.size() - 1)));
    }

    boolean anyMarks() {
        return anyPartial || fromHistory;
    }

    boolean severalFactors() {
        return factors.size() > 1;
    }
}
