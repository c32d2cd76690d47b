package org.corehours.centre;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.text.Numbers;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** The allocations that are used up, or will run out or end soon, of {@code all} that there are. */
record EndingView(int all, List<Row> rows) {
    private static final int SOON_DAYS = 90;

    /** The dates are empty where there are none. */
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
            String asOf) {}

    static EndingView of(List<AllocationUse> uses) {
        return new EndingView(
                uses.size(),
                uses.stream()
                        // A limit of 0 is how sites deny a resource.
                        .filter(use -> !use.hasEnded() && use.allocation().grantedSeconds() > 0)
                        .filter(use -> !end(use).isAfter(use.asOf().plusDays(SOON_DAYS)))
                        .sorted(Comparator.comparing(EndingView::end))
                        .map(EndingView::row)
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

    /** When Slurm resets its counter, the allocation goes on. */
    private static Optional<LocalDate> lastDay(AllocationUse use) {
        return use.lastDay().filter(any -> use.allocation().isFromFile());
    }

    private static Row row(AllocationUse use) {
        Allocation allocation = use.allocation();
        long granted = allocation.grantedSeconds();
        return new Row(
                allocation.label().orElse(String.join(", ", allocation.accounts()))
                        + allocation.cluster().map(cluster -> " on " + cluster).orElse(""),
                allocation.resource() == Measure.BILLING ? "billing hours" : allocation.resource() + "-hours",
                Wording.hours(use.usedSeconds()),
                Wording.hours(granted),
                Numbers.share((double) use.usedSeconds(), (double) granted),
                TableBar.of(use.usedSeconds(), granted),
                use.lacking().isPresent(),
                use.leftSeconds() <= 0,
                use.runsOut().map(Period::inProse).orElse(""),
                lastDay(use).map(Period::inProse).orElse(""),
                Period.inProse(use.asOf()));
    }
}
