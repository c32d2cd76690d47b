package org.corehours.centre;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.report.data.PeriodFigures;
import org.corehours.text.Numbers;
import org.corehours.usage.Period;
import org.corehours.usage.Totals;

/**
 * What the centre's templates see.
 *
 * @param before the period that changes are measured from; empty where the two cannot be compared
 * @param unitName "department", or "account" where those stand in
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
        EndingView allocations) {
    private static final int LARGEST_IN_SUMMARY = 10;

    /** A headline figure, with its {@code change} and what it {@code was}, where those are known. */
    record Tile(String label, String value, boolean atLeast, String change, String was) {}

    /** A line of the text summary. Its figures are empty where the month is not on record. */
    record Month(String month, String cpuHours, String gpuHours, String people, String remark) {
        static Month of(CentreMonth month, boolean recordsGpus) {
            if (!month.isOnRecord()) {
                return new Month(Wording.month(month), "", "", "", "not on record");
            }
            Tally tally = Tally.of(month.rows());
            String remark = Stream.of(
                            month.isWhole() && !month.isCut() ? "" : "only some days",
                            month.isFromHistory() ? "from history" : "")
                    .filter(words -> !words.isEmpty())
                    .collect(Collectors.joining(", "));
            return new Month(
                    Wording.month(month),
                    Wording.hours(tally.amounts().cpu()),
                    recordsGpus ? Wording.hours(tally.amounts().gpu()) : "",
                    Numbers.grouped(tally.people()),
                    remark);
        }
    }

    static CentreView of(CentreFigures figures, CentreRenderer.Heading heading) {
        PeriodFigures data = figures.data;
        return new CentreView(
                heading,
                Wording.period(data.period()),
                Period.inProse(data.dates().byClock()),
                data.rules().zone().equals(ZoneOffset.UTC)
                        ? "UTC"
                        : data.rules().zone().getId(),
                figures.earlier
                        .before()
                        .map(any -> Wording.period(data.period().before()))
                        .orElse(""),
                figures.departments.word(),
                figures.hasGpus(),
                figures.total.groups() > 0,
                tiles(figures),
                figures.months.stream()
                        .map(month -> Month.of(month, figures.recordsGpusIn(month)))
                        .toList(),
                RecordView.of(figures),
                HoursView.of(figures),
                SharesView.of(figures),
                UtilisationView.of(figures),
                PeopleView.of(figures),
                ServiceView.of(data),
                EndingView.of(data.allocations().orElse(List.of())));
    }

    private static List<Tile> tiles(CentreFigures figures) {
        Optional<Tally> before = figures.earlier.before().map(Tally::of);
        List<Tile> tiles = new ArrayList<>();
        tiles.add(tile("CPU-hours", tally -> tally.amounts().cpu(), Wording::hours, figures, before));
        if (figures.hasGpus()) {
            tiles.add(
                    figures.months.stream().allMatch(figures::recordsGpusIn)
                            ? tile("GPU-hours", tally -> tally.amounts().gpu(), Wording::hours, figures, before)
                            : new Tile(
                                    "GPU-hours",
                                    Wording.hours(figures.total.amounts().gpu()),
                                    true,
                                    "",
                                    ""));
        }
        // The history counts a job in each half month that it touches, so only the input's can be added up.
        long jobs = Totals.of(figures.data.table().rows()).jobs();
        if (jobs > 0) {
            tiles.add(new Tile(
                    jobs == 1 ? "job" : "jobs",
                    Numbers.grouped(jobs),
                    !figures.isWhole() || figures.usesHistory(),
                    "",
                    ""));
        }
        tiles.add(tile(
                figures.total.people() == 1 ? "active user" : "active users",
                Tally::people,
                Numbers::grouped,
                figures,
                before));
        if (figures.total.groups() > 0) {
            tiles.add(tile(
                    figures.total.groups() == 1 ? "active group" : "active groups",
                    Tally::groups,
                    Numbers::grouped,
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
                was.map(amount -> Wording.change(amount, now)).orElse(""),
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

    /** For the text summary. */
    List<SharesView.Row> largest() {
        return shares.departments().stream().limit(LARGEST_IN_SUMMARY).toList();
    }

    int smaller() {
        return shares.departments().size() - largest().size();
    }
}
