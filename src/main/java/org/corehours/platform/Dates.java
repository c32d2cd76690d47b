package org.corehours.platform;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.corehours.usage.Period;

/** Writes days, months and times for readers. The locale gives the names of the months. */
public final class Dates {
    private final DateTimeFormatter day;
    private final DateTimeFormatter dayWithoutYear;

    private final DateTimeFormatter month;
    private final DateTimeFormatter monthWithoutYear;
    private final DateTimeFormatter longMonth;
    private final DateTimeFormatter time;
    private final DateTimeFormatter timeWithoutYear;

    Dates(Locale locale) {
        day = DateTimeFormatter.ofPattern("MMM d, uuuu", locale);
        dayWithoutYear = DateTimeFormatter.ofPattern("MMM d", locale);
        month = DateTimeFormatter.ofPattern("MMM uuuu", locale);
        monthWithoutYear = DateTimeFormatter.ofPattern("MMM", locale);
        longMonth = DateTimeFormatter.ofPattern("MMMM uuuu", locale);
        time = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", locale);
        timeWithoutYear = DateTimeFormatter.ofPattern("MMM dd HH:mm", locale);
    }

    /** Writes a day as {@code Sep 1, 2026}. */
    public String day(LocalDate date) {
        return day.format(date);
    }

    /** Writes a day as {@code Sep 1}. */
    public String dayWithoutYear(LocalDate date) {
        return dayWithoutYear.format(date);
    }

    /** Writes a month as {@code Sep 2026}. */
    public String month(YearMonth date) {
        return month.format(date);
    }

    /** Writes a month as {@code Sep}. */
    public String monthWithoutYear(YearMonth date) {
        return monthWithoutYear.format(date);
    }

    /** Writes a month as {@code September 2026}. */
    public String longMonth(YearMonth date) {
        return longMonth.format(date);
    }

    /** Writes a period as {@code Sep 1, 2026 - Nov 30, 2026}. */
    public String period(Period period) {
        return day(period.first()) + " - " + day(period.last());
    }

    /** Writes a time as {@code 2026-09-01 14:05}. */
    public String time(ZonedDateTime moment) {
        return time.format(moment);
    }

    /** Writes a time as {@code Sep 01 14:05}. */
    public String timeWithoutYear(ZonedDateTime moment) {
        return timeWithoutYear.format(moment);
    }
}
