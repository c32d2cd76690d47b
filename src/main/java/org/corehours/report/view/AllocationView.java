package org.corehours.report.view;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.report.data.ReportData;
import org.corehours.text.Numbers;
import org.corehours.usage.Rounding;

/**
 * An allocation for a template, which picks its words by {@code outlook}.
 *
 * @param atLeast whether days are not on record, which {@code fill} would archive
 * @param leftAtEnd in words, such as "a third"
 * @param ends the last day of one from the file
 * @param sharedBy how many accounts draw on it, where that is more than one
 * @param resets the day on which Slurm's counter goes back to 0
 */
public record AllocationView(
        String name,
        String unit,
        String used,
        String granted,
        String usedShare,
        Bar bar,
        boolean atLeast,
        String fill,
        boolean fromSlurm,
        String asOf,
        Map<String, Boolean> outlook,
        String left,
        String runsOut,
        int paceDays,
        String leftAtEnd,
        String ends,
        String resets,
        boolean decays,
        boolean urgent,
        String sharedBy) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM", Locale.US);
    private static final DateTimeFormatter DAY_AND_YEAR = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.US);
    private static final double ON_TRACK = 0.1;
    private static final NavigableMap<Double, String> SHARES = new TreeMap<>(Map.of(
            ON_TRACK,
            "a tenth",
            0.15,
            "a fifth",
            0.225,
            "a quarter",
            0.29,
            "a third",
            0.37,
            "two fifths",
            0.45,
            "half",
            0.55,
            "three fifths",
            0.63,
            "two thirds",
            0.71,
            "three quarters",
            0.83,
            "nearly all"));

    /** What can be said of what is to come. */
    enum Outlook {
        OVERSPENT,
        USED_UP,
        ENDED,
        RUNS_OUT,
        ON_TRACK,
        SURPLUS,
        UNKNOWN
    }

    /** The urgent first, and of those the soonest. */
    static List<AllocationUse> inOrder(List<AllocationUse> uses, LocalDate today) {
        return uses.stream()
                .sorted(Comparator.<AllocationUse, Boolean>comparing(use -> !use.isUrgentOn(today))
                        .thenComparing(use -> use.leftSeconds() <= 0 && !use.hasEnded()
                                ? LocalDate.MIN
                                : use.runsOut().orElse(LocalDate.MAX)))
                .toList();
    }

    static Capped<AllocationView> of(ReportData data, List<AllocationUse> uses, int mostRows) {
        LocalDate today = data.dates().today();
        return Capped.of(inOrder(uses, today), mostRows, use -> of(use, today));
    }

    static AllocationView of(AllocationUse use, LocalDate today) {
        Allocation allocation = use.allocation();
        boolean fromSlurm = !allocation.isFromFile();
        long granted = allocation.grantedSeconds();
        return new AllocationView(
                allocation.label().orElse(String.join(", ", allocation.accounts()))
                        + allocation.cluster().map(cluster -> " on " + cluster).orElse(""),
                switch (allocation.resource()) {
                    case CPU -> "CPU-hours";
                    case GPU -> "GPU-hours";
                    case BILLING -> "billing hours";
                },
                hours(use.usedSeconds()),
                hours(granted),
                granted == 0 ? "" : Numbers.share((double) use.usedSeconds(), (double) granted),
                use.leftSeconds() <= 0 ? new Bar(100) : Bar.of((double) use.usedSeconds(), (double) granted),
                use.lacking().isPresent(),
                use.lacking()
                        .map(days -> "corehours report sponsors --archive " + days.asOptions())
                        .orElse(""),
                fromSlurm,
                day(use.asOf(), today),
                Flags.of(outlookOf(use)),
                hours(Math.abs(use.leftSeconds())),
                use.runsOut().map(day -> day(day, today)).orElse(""),
                use.forecast().map(AllocationUse.Pace::days).orElse(0),
                use.shareLeftAtEnd()
                        .map(SHARES::floorEntry)
                        .map(Map.Entry::getValue)
                        .orElse(""),
                use.lastDay()
                        .filter(last -> !fromSlurm)
                        .map(DAY_AND_YEAR::format)
                        .orElse(""),
                use.lastDay()
                        .filter(last -> fromSlurm)
                        .map(last -> day(last.plusDays(1), today))
                        .orElse(""),
                use.decays(),
                use.isUrgentOn(today),
                allocation.accounts().size() > 1
                        ? Numbers.grouped(allocation.accounts().size())
                        : "");
    }

    private static Outlook outlookOf(AllocationUse use) {
        if (use.leftSeconds() <= 0) {
            return use.leftSeconds() == 0 ? Outlook.USED_UP : Outlook.OVERSPENT;
        }
        if (use.hasEnded()) {
            return Outlook.ENDED;
        }
        if (use.runsOut().isPresent()) {
            return Outlook.RUNS_OUT;
        }
        if (use.forecast().isEmpty()) {
            return Outlook.UNKNOWN;
        }
        return use.shareLeftAtEnd().filter(share -> share >= ON_TRACK).isPresent() ? Outlook.SURPLUS : Outlook.ON_TRACK;
    }

    /** For a subject line; empty where nothing is urgent. */
    public static Optional<String> headline(List<AllocationUse> uses, LocalDate today) {
        return inOrder(uses, today).stream()
                .filter(use -> use.isUrgentOn(today))
                .findFirst()
                .map(use -> use.runsOut()
                        .map(day -> "allocation runs out about "
                                + DateTimeFormatter.ofPattern("MMM d", Locale.US)
                                        .format(day))
                        .orElse(use.leftSeconds() < 0 ? "allocation overspent" : "allocation used up"));
    }

    /** Slurm counts minutes, so a small amount keeps its fraction. */
    private static String hours(long seconds) {
        return seconds < 100 * 3600 ? Numbers.plain((double) seconds / 3600) : Numbers.grouped(Rounding.hours(seconds));
    }

    /** With its year, unless that goes without saying. */
    private static String day(LocalDate day, LocalDate today) {
        return (Math.abs(ChronoUnit.MONTHS.between(today, day)) < 6 ? DAY : DAY_AND_YEAR).format(day);
    }
}
