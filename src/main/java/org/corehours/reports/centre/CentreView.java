package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.energy.EnergyView;
import org.corehours.platform.Phrases;
import org.corehours.reports.PeriodFigures;
import org.corehours.usage.Measure;
import org.corehours.usage.Totals;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the centre's templates.
 *
 * @param before is the period with which this one is compared. It is empty if the two cannot be compared.
 * @param unitName is "department", or "account" if Slurm's accounts are used in place of departments.
 */
record CentreView(
        CentreRenderer.Heading heading,
        String period,
        String madeOn,
        String zone,
        String before,
        String unitName,
        boolean hasGpus,
        boolean hasGroups,
        List<Tile> tiles,
        List<Month> months,
        RecordView onRecord,
        List<HoursView> hours,
        SharesView shares,
        UtilisationView utilisation,
        PeopleView users,
        ServiceView service,
        @Nullable LostView lostToNodes,
        @Nullable EnergyView energy,
        @Nullable EnergyMonthsView energyByMonth,
        EndingView allocations) {
    private static final int LARGEST_IN_SUMMARY = 10;

    /** A headline figure. Its {@code change} and its earlier value {@code was} are empty if they are not known. */
    record Tile(String label, String value, boolean atLeast, String change, String was) {}

    /** A line of the text summary. Its figures are empty where the month is not on record. */
    record Month(String month, String cpuHours, String gpuHours, String people, String remark) {
        static Month of(CentreMonth month, boolean recordsGpus, Phrases phrases) {
            if (!month.isOnRecord()) {
                return new Month(Wording.month(month), "", "", "", phrases.get("centre.not-on-record"));
            }
            Tally tally = Tally.of(month.rows());
            String remark = Stream.of(
                            month.coversAllDays() ? "" : phrases.get("centre.some-days"),
                            month.isFromHistory() ? phrases.get("centre.from-history") : "")
                    .filter(words -> !words.isEmpty())
                    .collect(Collectors.joining(", "));
            return new Month(
                    Wording.month(month),
                    Wording.hours(tally.amounts().cpu()),
                    recordsGpus ? Wording.hours(tally.amounts().gpu()) : "",
                    NUMBERS.grouped(tally.people()),
                    remark);
        }
    }

    static CentreView of(CentreFigures figures, CentreRenderer.Heading heading, Phrases phrases) {
        PeriodFigures data = figures.data;
        return new CentreView(
                heading,
                Wording.period(data.period(), phrases),
                DATES.day(data.dates().byClock()),
                data.rules().zone().equals(ZoneOffset.UTC)
                        ? "UTC"
                        : data.rules().zone().getId(),
                figures.earlier
                        .before()
                        .map(any -> Wording.period(data.period().before(), phrases))
                        .orElse(""),
                figures.departments.word(),
                figures.hasGpus(),
                figures.total.groups() > 0,
                tiles(figures, phrases),
                figures.months.stream()
                        .map(month -> Month.of(month, figures.recordsGpusIn(month), phrases))
                        .toList(),
                RecordView.of(figures, phrases),
                HoursView.of(figures, phrases),
                SharesView.of(figures),
                UtilisationView.of(figures, phrases),
                PeopleView.of(figures, phrases),
                ServiceView.of(data, phrases),
                LostView.of(figures),
                EnergyView.ofAll(data.energy()),
                EnergyMonthsView.of(figures, phrases),
                EndingView.of(data.allocations().orElse(List.of()), data.dates().latest(), phrases));
    }

    private static List<Tile> tiles(CentreFigures figures, Phrases phrases) {
        Optional<Tally> before = figures.earlier.before().map(Tally::of);
        List<Tile> tiles = new ArrayList<>();
        tiles.add(tile(Measure.CPU.unit(), tally -> tally.amounts().cpu(), Wording::hours, figures, before));
        if (figures.hasGpus()) {
            tiles.add(
                    figures.months.stream().allMatch(figures::recordsGpusIn)
                            ? tile(Measure.GPU.unit(), tally -> tally.amounts().gpu(), Wording::hours, figures, before)
                            : new Tile(
                                    Measure.GPU.unit(),
                                    Wording.hours(figures.total.amounts().gpu()),
                                    true,
                                    "",
                                    ""));
        }
        // Only the input's jobs are counted, because the history counts a job again in each half month in which it ran.
        long jobs = Totals.of(figures.data.table().rows()).jobs();
        if (jobs > 0) {
            tiles.add(new Tile(
                    phrases.get("centre.jobs", Map.of("one", jobs == 1)),
                    NUMBERS.grouped(jobs),
                    !figures.isWhole() || figures.usesHistory(),
                    "",
                    ""));
        }
        tiles.add(tile(
                phrases.get("centre.users", Map.of("one", figures.total.people() == 1)),
                Tally::people,
                NUMBERS::grouped,
                figures,
                before));
        if (figures.total.groups() > 0) {
            tiles.add(tile(
                    phrases.get("centre.groups", Map.of("one", figures.total.groups() == 1)),
                    Tally::groups,
                    NUMBERS::grouped,
                    figures,
                    before));
        }
        return tiles;
    }

    private static Tile tile(
            String label,
            ToLongFunction<Tally> figure,
            LongFunction<String> written,
            CentreFigures figures,
            Optional<Tally> before) {
        long now = figure.applyAsLong(figures.total);
        Optional<Long> was = before.map(figure::applyAsLong).filter(amount -> amount > 0);
        return new Tile(
                label,
                written.apply(now),
                !figures.isWhole(),
                was.map(amount -> NUMBERS.change(amount, now)).orElse(""),
                was.map(written::apply).orElse(""));
    }

    boolean severalMonths() {
        return months.size() > 1;
    }

    boolean anyAtLeast() {
        return tiles.stream().anyMatch(Tile::atLeast);
    }

    String unitCapitals() {
        return unitName.toUpperCase(Locale.ROOT);
    }

    String unitHeading() {
        return StringUtils.capitalize(unitName);
    }

    /** Returns the departments that the text summary lists. */
    List<SharesView.Row> largest() {
        return shares.departments().stream().limit(LARGEST_IN_SUMMARY).toList();
    }

    int smaller() {
        return shares.departments().size() - largest().size();
    }
}
