package org.corehours.centre;

import static org.corehours.text.Language.DATES;
import static org.corehours.text.Language.NUMBERS;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.report.view.AllocationView;
import org.corehours.report.view.Bar.TableBar;
import org.corehours.text.Phrases;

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
                        // Sites set a limit of 0 to deny a resource, so such a limit is not a used-up allocation.
                        .filter(use -> !use.hasEnded() && use.allocation().grantedSeconds() > 0)
                        .filter(AllocationUse::enforced)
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
                : use.runsOut().or(() -> lastDay(use)).orElse(LocalDate.MAX);
    }

    /** Only an allocation from the file has a last day. One from Slurm continues after Slurm resets its counter. */
    private static Optional<LocalDate> lastDay(AllocationUse use) {
        return use.lastDay().filter(any -> use.allocation().isFromFile());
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
                lastDay(use).map(DATES::day).orElse(""),
                DATES.day(use.asOf()),
                use.runsOut().filter(today::isAfter).isPresent());
    }
}
