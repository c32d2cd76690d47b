package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.AllocationView;
import org.corehours.mail.Bar.TableBar;
import org.corehours.platform.Phrases;

/** Lists the allocations that are used up, or that will run out or end soon. {@code all} counts every allocation. */
record EndingView(int all, List<Row> rows) {
    private static final int SOON_DAYS = 90;

    /** A date is empty if the allocation has no such date. */
    record Row(
            String name,
            String unit,
            String used,
            String granted,
            String share,
            TableBar bar,
            boolean atLeast,
            boolean usedUp,
            String runsOut,
            String ends,
            String asOf,
            boolean overdue) {}

    static EndingView of(List<AllocationUse> uses, LocalDate today, Phrases phrases) {
        return new EndingView(
                uses.size(),
                uses.stream()
                        .filter(use -> use.isDecisive() && use.isKnown() && !use.hasEnded())
                        .filter(use -> !end(use).isAfter(use.asOf().plusDays(SOON_DAYS)))
                        .sorted(Comparator.comparing(EndingView::end))
                        .map(use -> row(use, today, phrases))
                        .toList());
    }

    boolean any() {
        return !rows.isEmpty();
    }

    private static LocalDate end(AllocationUse use) {
        return use.leftSeconds() <= 0
                ? LocalDate.MIN
                : use.runsOut().or(use::end).orElse(LocalDate.MAX);
    }

    private static Row row(AllocationUse use, LocalDate today, Phrases phrases) {
        Allocation allocation = use.allocation();
        long granted = allocation.grantedSeconds();
        return new Row(
                AllocationView.nameOf(allocation, phrases),
                allocation.unit(),
                Wording.hours(use.usedSeconds()),
                Wording.hours(granted),
                NUMBERS.share((double) use.usedSeconds(), (double) granted),
                TableBar.of(use.usedSeconds(), granted),
                use.lacking().isPresent(),
                use.leftSeconds() <= 0,
                use.runsOut().map(DATES::day).orElse(""),
                use.end().map(DATES::day).orElse(""),
                DATES.day(use.asOf()),
                use.runsOut().filter(today::isAfter).isPresent());
    }
}
