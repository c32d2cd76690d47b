package org.corehours.mail;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;

/** Works out from past mailings when the monthly mailings of a report type are due. */
public final class Schedule {
    private final MailingType type;
    private final List<Period> monthly;
    private final Set<LocalDate> mailedUpTo;

    /** {@code upcoming} is a monthly period that is about to be mailed. */
    Schedule(MailingType type, List<Mailing> mailings, Optional<Period> upcoming) {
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

    public MailingType type() {
        return type;
    }

    /**
     * A site whose periods never overlap, such as quarters, mails once in each period. Other sites mail every month.
     */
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

    /** Returns nothing if there has been no monthly mailing yet. */
    public Optional<LocalDate> nextDue() {
        return monthly.isEmpty()
                ? Optional.empty()
                : dueAfter(monthly.get(monthly.size() - 1))
                        .filter(day -> !mailedUpTo.contains(day))
                        .findFirst();
    }

    /** Returns the periods that were not mailed and lie between two monthly mailings, oldest first. */
    public List<Period> skipped() {
        return IntStream.range(1, monthly.size())
                .boxed()
                .flatMap(this::skippedBefore)
                .toList();
    }

    /**
     * Returns the periods that were skipped between the last two monthly mailings. Older skipped periods have already
     * been reported, and the administrators chose not to send them.
     */
    List<Period> skippedLately() {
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
