package org.corehours.allocations;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.corehours.mail.Bar;
import org.corehours.mail.Capped;
import org.corehours.mail.Flags;
import org.corehours.platform.Phrases;

/**
 * The fields of an allocation. A template chooses its sentence by {@code outlook}.
 *
 * @param atLeast says that some days are not on record.
 * @param useUnknown says that not even a part of the use is known.
 * @param leftAtEnd is the share that will be left at the end, in words such as "a third".
 * @param unusedAtEnd is the same in hours, to two figures.
 * @param daysLeft is the number of days after today up to the last day. It is 0 if there is no last day.
 * @param ends is the last day of an allocation that comes from the allocations file.
 * @param sharedBy is the number of accounts that use the allocation. It is empty if there is only one.
 * @param resets is the day on which Slurm's counter goes back to 0.
 * @param enforced is false for a limit at which Slurm stops no jobs.
 */
public record AllocationView(
        String name,
        String unit,
        String used,
        String granted,
        String usedShare,
        Bar bar,
        boolean atLeast,
        boolean useUnknown,

        boolean fromSlurm,
        String asOf,
        Map<String, Boolean> outlook,
        String left,
        String runsOut,
        int paceDays,
        String leftAtEnd,
        String unusedAtEnd,
        long daysLeft,
        String ends,
        String resets,
        boolean decays,
        boolean urgent,
        String sharedBy,
        boolean enforced) {

    private static final double ON_TRACK = 0.1;

    /** Each key is the smallest share that the named phrase describes. */
    private static final NavigableMap<Double, String> SHARE_PHRASES = new TreeMap<>(Map.ofEntries(
            Map.entry(ON_TRACK, "left.tenth"),
            Map.entry(0.15, "left.fifth"),
            Map.entry(0.225, "left.quarter"),
            Map.entry(0.29, "left.third"),
            Map.entry(0.37, "left.two-fifths"),
            Map.entry(0.45, "left.half"),
            Map.entry(0.55, "left.three-fifths"),
            Map.entry(0.63, "left.two-thirds"),
            Map.entry(0.71, "left.three-quarters"),
            Map.entry(0.83, "left.nearly-all")));

    /** The state of an allocation, or the forecast for it. */
    enum Outlook {
        OVERSPENT,
        USED_UP,
        ENDED,
        /** The last day came after the day of the figure, and has passed. */
        ENDED_SINCE,
        /** The day on which the allocation was forecast to run out has passed. */
        OVERDUE,
        RUNS_OUT,
        /** Less than a tenth will be left on the last day. Without a last day, the hours last for more than two years. */
        ON_TRACK,
        /** A tenth or more will be unused when the allocation ends, or when Slurm resets its counter. */
        SURPLUS,
        UNKNOWN
    }

    /** Sorts the urgent allocations first, and then by the day on which they run out. */
    public static List<AllocationUse> inOrder(List<AllocationUse> uses, LocalDate today) {
        return uses.stream()
                .sorted(Comparator.<AllocationUse, Boolean>comparing(use -> !use.isUrgentOn(today))
                        .thenComparing(use -> use.leftSeconds() <= 0 && !use.hasEnded()
                                ? LocalDate.MIN
                                : use.runsOut().orElse(LocalDate.MAX)))
                .toList();
    }

    public static Capped<AllocationView> of(List<AllocationUse> uses, LocalDate today, int mostRows, Phrases phrases) {
        return Capped.of(inOrder(uses, today), mostRows, use -> of(use, today, phrases));
    }

    /** Names an allocation by its label or its accounts, and adds its cluster if it has one. */
    public static String nameOf(Allocation allocation, Phrases phrases) {
        String name = allocation
                .label()
                .orElse(String.join(", ", allocation.accounts())
                        + allocation.qos().map(qos -> " (QOS " + qos + ")").orElse(""));
        return allocation
                .cluster()
                .map(cluster -> phrases.get("allocation.on-cluster", Map.of("name", name, "cluster", cluster)))
                .orElse(name);
    }

    public static AllocationView of(AllocationUse use, LocalDate today, Phrases phrases) {
        Allocation allocation = use.allocation();
        boolean fromSlurm = !allocation.isFromFile();
        long granted = allocation.grantedSeconds();
        return new AllocationView(
                nameOf(allocation, phrases),
                allocation.unit(),
                HOURS.hundredthsBelow100(use.usedSeconds()),
                HOURS.hundredthsBelow100(granted),
                granted == 0 ? "" : NUMBERS.share((double) use.usedSeconds(), (double) granted),
                use.leftSeconds() <= 0 ? new Bar(100) : Bar.of((double) use.usedSeconds(), (double) granted),
                use.lacking().isPresent(),
                !use.isKnown(),
                fromSlurm,
                DATES.day(use.asOf()),
                Flags.of(outlookOf(use, today)),
                HOURS.hundredthsBelow100(Math.abs(use.leftSeconds())),
                use.runsOut().map(DATES::day).orElse(""),
                use.forecast().map(AllocationUse.Pace::days).orElse(0),
                use.shareLeftAtEnd()
                        .map(SHARE_PHRASES::floorEntry)
                        .map(entry -> phrases.get(entry.getValue()))
                        .orElse(""),
                use.shareLeftAtEnd()
                        .map(share -> NUMBERS.twoFigures(Math.max(0, share) * (double) granted / 3600))
                        .orElse(""),
                use.lastDay()
                        .map(last -> Math.max(0, ChronoUnit.DAYS.between(today, last)))
                        .orElse(0L),
                use.end().map(DATES::day).orElse(""),
                use.lastDayOfCounter().map(last -> DATES.day(last.plusDays(1))).orElse(""),
                use.decays(),
                use.isUrgentOn(today),
                allocation.accounts().size() > 1
                        ? NUMBERS.grouped(allocation.accounts().size())
                        : "",
                use.binds());
    }

    /** Whether the allocation ends soon, with a tenth or more of it unused. */
    public static boolean losesHoursSoon(AllocationUse use, LocalDate today) {
        return outlookOf(use, today) == Outlook.SURPLUS
                && use.end()
                        .filter(last -> !last.isAfter(today.plusDays(AllocationUse.URGENT_DAYS)))
                        .isPresent();
    }

    private static Outlook outlookOf(AllocationUse use, LocalDate today) {
        if (use.leftSeconds() <= 0) {
            return use.leftSeconds() == 0 ? Outlook.USED_UP : Outlook.OVERSPENT;
        }
        if (use.hasEnded()) {
            return Outlook.ENDED;
        }
        if (use.runsOut().isPresent()) {
            return use.runsOut().get().isBefore(today) ? Outlook.OVERDUE : Outlook.RUNS_OUT;
        }
        if (use.end().filter(today::isAfter).isPresent()) {
            return Outlook.ENDED_SINCE;
        }
        if (use.forecast().isEmpty()) {
            return Outlook.UNKNOWN;
        }
        return use.shareLeftAtEnd().filter(share -> share >= ON_TRACK).isPresent() ? Outlook.SURPLUS : Outlook.ON_TRACK;
    }

    /** Describes the most urgent allocation for a subject line. The result is empty if none is urgent. */
    public static Optional<String> headline(List<AllocationUse> uses, LocalDate today, Phrases phrases) {
        return inOrder(uses, today).stream()
                .filter(use -> use.isUrgentOn(today))
                .findFirst()
                .map(use -> use.runsOut()
                        .map(day -> phrases.get(
                                day.isBefore(today) ? "headline.overdue" : "headline.runs-out",
                                Map.of("day", DATES.dayWithoutYear(day))))
                        .orElseGet(
                                () -> phrases.get(use.leftSeconds() < 0 ? "headline.overspent" : "headline.used-up")));
    }
}
