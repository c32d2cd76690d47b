package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.time.YearMonth;
import java.util.List;
import org.corehours.ledger.Trend;
import org.corehours.mail.Bar;
import org.corehours.usage.Hours;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.corehours.usage.Rounding;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageRow;
import org.jspecify.annotations.Nullable;

/** The top of a report. It has the totals, a comparison of the last two months, and a bar for each month. */
record HeadlineView(
        boolean atLeast,
        String cpuHours,
        String gpuHours,
        boolean usedGpus,
        String billingHours,
        String jobs,
        boolean oneJob,
        String people,
        boolean onePerson,
        @Nullable Comparison comparison,
        boolean hasTrend,
        boolean trendHasGpus,
        List<Month> months) {

    /** Two months are compared only if both are completely on record. */
    record Comparison(
            String month,
            String monthBefore,
            Change cpu,
            @Nullable Change gpu) {}

    /** The {@code percent} is empty if the earlier month had no hours, or if nothing changed. */
    record Change(String now, String before, boolean up, boolean down, String percent) {
        static Change of(long now, long before) {
            return new Change(
                    NUMBERS.grouped(now),
                    NUMBERS.grouped(before),
                    now > before,
                    now < before,
                    before == 0 || now == before
                            ? ""
                            : NUMBERS.share((double) Math.abs(now - before), (double) before));
        }
    }

    record Month(
            String label,
            boolean recorded,
            boolean partial,
            String cpuHours,
            String gpuHours,
            Bar cpuBar,
            Bar gpuBar) {}

    static HeadlineView of(OwnFigures own) {
        List<UsageRow> rows = own.rows();
        List<Trend.Month> trend = own.trend();
        Hours hours = Hours.of(rows);
        long mostCpu =
                trend.stream().mapToLong(month -> month.hours().cpu()).max().orElse(0);
        long mostGpu =
                trend.stream().mapToLong(month -> month.hours().gpu()).max().orElse(0);
        List<Month> months = trend.stream()
                .map(month -> new Month(
                        label(month.days()),
                        month.coverage() != Trend.Coverage.NONE,
                        month.coverage() == Trend.Coverage.PART,
                        NUMBERS.grouped(month.hours().cpu()),
                        NUMBERS.grouped(month.hours().gpu()),
                        Bar.of((double) month.hours().cpu(), (double) mostCpu),
                        Bar.of((double) month.hours().gpu(), (double) mostGpu)))
                .toList();
        long jobs = Totals.of(rows).jobs();
        long people = rows.stream().map(UsageRow::netid).distinct().count();
        return new HeadlineView(
                own.caveats().atLeast(),
                NUMBERS.grouped(hours.cpu()),
                NUMBERS.grouped(hours.gpu()),
                hours.gpu() > 0,
                billingHours(rows, hours),
                rows.isEmpty() ? "0" : RowView.jobs(rows),
                jobs == 1,
                NUMBERS.grouped(people),
                people == 1,
                compare(trend),
                months.size() > 1,
                mostGpu > 0,
                months);
    }

    /** Returns an empty string if billing hours are not recorded, or if they equal the CPU-hours. */
    private static String billingHours(List<UsageRow> rows, Hours hours) {
        if (Totals.of(rows).amounts().get(Measure.BILLING).isEmpty()) {
            return "";
        }
        long billing = rows.stream()
                .mapToLong(row -> Rounding.hours(
                        row.totals().amounts().get(Measure.BILLING).orElseThrow()))
                .sum();
        return billing == hours.cpu() ? "" : NUMBERS.grouped(billing);
    }

    private static @Nullable Comparison compare(List<Trend.Month> trend) {
        if (trend.size() < 2) {
            return null;
        }
        Trend.Month last = trend.get(trend.size() - 1);
        Trend.Month before = trend.get(trend.size() - 2);
        if (!last.comparable()) {
            return null;
        }
        return new Comparison(
                label(last.days()),
                label(before.days()),
                Change.of(last.hours().cpu(), before.hours().cpu()),
                last.hours().gpu() + before.hours().gpu() == 0
                        ? null
                        : Change.of(last.hours().gpu(), before.hours().gpu()));
    }

    /** Writes a calendar month as {@code Sep 2026}, and a user's month as {@code Sep 15 - Oct 14}. */
    private static String label(Period month) {
        return month.first().getDayOfMonth() == 1
                ? DATES.month(YearMonth.from(month.first()))
                : DATES.dayWithoutYear(month.first()) + " - " + DATES.dayWithoutYear(month.last());
    }
}
