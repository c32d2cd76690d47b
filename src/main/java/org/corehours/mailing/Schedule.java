package org.corehours.mailing;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.mail.Mailing;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** When a report type's monthly mailings are due, going by those that there have been. */
public final class Schedule {
    private final ReportType type;
    private final List<Period> monthly;
    private final Set<LocalDate> mailedUpTo;

    /** {@code upcoming} is a monthly period that is about to be mailed. */
    public Schedule(ReportType type, List<Mailing> mailings, Optional<Period> upcoming) {
        List<Mailing> own =
                mailings.stream().filter(mailing -> mailing.type() == type).toList();
        this.type = type;
        this.monthly = Stream.concat(own.stream().filter(Mailing::monthly).map(Mailing::period), upcoming.stream())
                .distinct()
                .sorted(Comparator.comparing(Period::last))
                .toList();
        this.mailedUpTo = Stream.concat(own.stream().map(Mailing::period), upcoming.stream())
                .map(Period::dayAfter)
                .collect(Collectors.toSet());
    }

    public ReportType type() {
        return type;
    }

    /** A site whose periods never overlap, such as quarters, mails once in each. Any other mails every month. */
    private int monthsBetween() {
        boolean apart = monthly.size() > 1
                && IntStream.range(1, monthly.size())
                        .noneMatch(at -> monthly.get(at).overlaps(monthly.get(at - 1)));
        return apart
                ? monthly.stream()
                        .mapToInt(period -> (int) period.months())
                        .min()
                        .orElseThrow()
                : 1;
    }

    /** Empty until there has been a monthly mailing. */
    public Optional<LocalDate> nextDue() {
        return monthly.isEmpty()
                ? Optional.empty()
                : dueAfter(monthly.get(monthly.size() - 1))
                        .filter(day -> !mailedUpTo.contains(day))
                        .findFirst();
    }

    /** The periods between two monthly mailings that have had none, oldest first. */
    public List<Period> skipped() {
        return IntStream.range(1, monthly.size())
                .boxed()
                .flatMap(this::skippedBefore)
                .toList();
    }

    /** Those since the mailing before the latest. Older ones have been reported, and the admins have let them go. */
    public List<Period> skippedLately() {
        return monthly.size() < 2
                ? List.of()
                : skippedBefore(monthly.size() - 1).toList();
    }

    private Stream<Period> skippedBefore(int at) {
        Period earlier = monthly.get(at - 1);
        return dueAfter(earlier)
                .takeWhile(day -> day.isBefore(monthly.get(at).dayAfter()))
                .filter(day -> !mailedUpTo.contains(day))
                .map(day -> new Period(day.minusMonths((long) earlier.months()), day.minusDays(1)));
    }

    private Stream<LocalDate> dueAfter(Period period) {
        int step = Math.max(1, monthsBetween());
        return Stream.iterate(period.dayAfter().plusMonths(step), day -> day.plusMonths(step));
    }

    public String describeSkipped(Period period) {
        return "the " + type + " mailing for " + period.inDigits() + " was skipped; to send it: corehours report "
                + type + " " + period.asOptions() + " --email";
    }
}
