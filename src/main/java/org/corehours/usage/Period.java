package org.corehours.usage;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Whole days, with both ends included. */
public record Period(LocalDate first, LocalDate last) {
    private static final DateTimeFormatter IN_PROSE = DateTimeFormatter.ofPattern("MMM d, uuuu", Locale.US);
    private static final DateTimeFormatter IN_FILE_NAMES = DateTimeFormatter.ofPattern("dMMMuuuu", Locale.US);

    public Period {
        if (last.isBefore(first)) {
            throw new IllegalArgumentException("the period ends before it starts");
        }
    }

    public static Period monthFrom(LocalDate first) {
        return new Period(first, first.plusMonths(1).minusDays(1));
    }

    /** Months are cut at the 1st and the 15th, since the periods of both report types are made of such halves. */
    public static Period halfMonthOf(LocalDate day) {
        return day.getDayOfMonth() < 15
                ? new Period(day.withDayOfMonth(1), day.withDayOfMonth(14))
                : new Period(day.withDayOfMonth(15), day.withDayOfMonth(day.lengthOfMonth()));
    }

    /** Returns the period from the first of these days to the last, or nothing if there are no days. */
    public static Optional<Period> spanning(Collection<LocalDate> days) {
        return days.isEmpty()
                ? Optional.empty()
                : Optional.of(new Period(Collections.min(days), Collections.max(days)));
    }

    /** Joins days that follow each other into periods. The days must be in order. */
    public static List<Period> joined(Stream<LocalDate> days) {
        Deque<Period> stretches = new ArrayDeque<>();
        days.forEachOrdered(day -> {
            boolean continues =
                    !stretches.isEmpty() && stretches.getLast().dayAfter().equals(day);
            stretches.add(new Period(continues ? stretches.removeLast().first() : day, day));
        });
        return List.copyOf(stretches);
    }

    /** This period, extended at both ends to the edge of a half month. */
    public Period inWholeHalfMonths() {
        return new Period(halfMonthOf(first).first, halfMonthOf(last).last);
    }

    /** The days that this period shares with another, which it must overlap. */
    public Period cutTo(Period other) {
        return new Period(
                first.isAfter(other.first) ? first : other.first, last.isBefore(other.last) ? last : other.last);
    }

    /** The half months that this period touches, each of them whole. */
    public List<Period> halfMonths() {
        return Stream.iterate(
                        halfMonthOf(first), half -> !half.first.isAfter(last), half -> halfMonthOf(half.dayAfter()))
                .toList();
    }

    /** Returns the part of each calendar month that lies in this period. */
    public List<Period> calendarMonths() {
        return Stream.iterate(
                        first,
                        day -> !day.isAfter(last),
                        day -> day.withDayOfMonth(1).plusMonths(1))
                .map(day -> new Period(day, Collections.min(List.of(last, day.withDayOfMonth(day.lengthOfMonth())))))
                .toList();
    }

    public Stream<LocalDate> days() {
        return first.datesUntil(dayAfter());
    }

    public int length() {
        return (int) ChronoUnit.DAYS.between(first, dayAfter());
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    /** Returns the period that ends on the day before this one, and has as many months, rounded up. */
    public Period before() {
        return new Period(first.minusMonths((long) Math.ceil(months())), first.minusDays(1));
    }

    /** Returns text such as {@code 2026-09-01 to 2026-11-30}. */
    public String inDigits() {
        return first + " to " + last;
    }

    /** Returns text such as {@code --start 2026-09-01 --end 2026-11-30}. */
    public String asOptions() {
        return "--start " + first + " --end " + last;
    }

    public LocalDate dayAfter() {
        return last.plusDays(1);
    }

    public long startSecond(ZoneId zone) {
        return first.atStartOfDay(zone).toEpochSecond();
    }

    /** The first second that is no longer in the period. */
    public long endSecond(ZoneId zone) {
        return dayAfter().atStartOfDay(zone).toEpochSecond();
    }

    public boolean contains(Period other) {
        return !other.first.isBefore(first) && !other.last.isAfter(last);
    }

    public boolean overlaps(Period other) {
        return !other.last.isBefore(first) && !other.first.isAfter(last);
    }

    /** The length in months, with odd days as a fraction. */
    public double months() {
        long whole = ChronoUnit.MONTHS.between(first, dayAfter());
        return whole + ChronoUnit.DAYS.between(first.plusMonths(whole), dayAfter()) / 30.0;
    }

    /** Returns text such as {@code 1Sep2026_30Nov2026}. */
    public String inFileNames() {
        return IN_FILE_NAMES.format(first) + "_" + IN_FILE_NAMES.format(last);
    }

    /** The reverse of {@link #inFileNames}. */
    public static Optional<Period> fromFileName(String name) {
        String[] days = name.split("_", -1);
        try {
            return days.length == 2
                    ? Optional.of(new Period(
                            LocalDate.parse(days[0], IN_FILE_NAMES), LocalDate.parse(days[1], IN_FILE_NAMES)))
                    : Optional.empty();
        } catch (DateTimeException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public static String inProse(LocalDate day) {
        return IN_PROSE.format(day);
    }

    /** Returns text such as {@code Sep 1, 2026 - Nov 30, 2026}. */
    @Override
    public String toString() {
        return inProse(first) + " - " + inProse(last);
    }
}
