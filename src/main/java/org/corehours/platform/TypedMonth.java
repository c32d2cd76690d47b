package org.corehours.platform;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the months of one file. A spreadsheet stores a month as its first day, and saves it in whatever form it shows.
 * Each method throws a DateTimeException whose message is written to follow the cell in a sentence.
 */
public final class TypedMonth {
    /** A spreadsheet takes 2026.10 for a number and saves it as 2026.1, so that form is left out. */
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(?i)(?!\\d{4}\\.1$)(?<year>\\d{4})[-/. ](?<month>\\d\\d?|[a-z]{3,9})");

    private static final Pattern YEAR_LAST =
            Pattern.compile("(?i)(?<month>\\d\\d?|[a-z]{3,9})[.,]?[-/. ](?<year>\\d{4})");

    /** Spreadsheets write Nov-26 for a month. "Nov 26" and "26-Nov" are left out, because they are usually days. */
    private static final Pattern SHORT_YEAR =
            Pattern.compile("(?i)(?<month>[a-z]{3,9})\\.?(?:-| ?['\\u2019])(?<year>\\d\\d)");

    private static final Pattern DAY_OR_YEAR = Pattern.compile("(?i)[a-z]{3,9}\\.?[ /]\\d\\d|\\d\\d[- /][a-z]{3,9}");

    private final TypedDate dates;

    TypedMonth(List<String> cells) {
        this.dates = TypedDate.ofMonths(cells);
    }

    /** Parses one month that stands in no column, and is written as a month or as its first day. */
    public static YearMonth startingOn(String text) {
        return new TypedMonth(List.of(text)).first(text);
    }

    /** Parses a month, or any day of it. */
    public YearMonth containing(String cell) {
        return YearMonth.from(day(cell));
    }

    /** Parses the first of some whole months. */
    public YearMonth first(String cell) {
        LocalDate day = day(cell);
        if (day.getDayOfMonth() != 1) {
            throw partOfMonth(day, "first day");
        }
        return YearMonth.from(day);
    }

    /** Parses the last of some whole months. */
    public YearMonth last(String cell) {
        LocalDate day = day(cell);
        if (day.getDayOfMonth() != 1 && day.getDayOfMonth() != day.lengthOfMonth()) {
            throw partOfMonth(day, "first or last day");
        }
        return YearMonth.from(day);
    }

    private LocalDate day(String cell) {
        String text = TypedDate.plain(cell);
        for (Pattern form : List.of(YEAR_FIRST, YEAR_LAST, SHORT_YEAR)) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                String month = parts.group("month");
                return dates.date(
                        parts.group("year"),
                        Character.isDigit(month.charAt(0)) ? Integer.parseInt(month) : TypedDate.month(month),
                        "1");
            }
        }
        if (DAY_OR_YEAR.matcher(text).matches()) {
            throw new DateTimeException("is ambiguous: the number could be a day or a year; write it as 2026-07");
        }
        return dates.parse(text);
    }

    private static DateTimeException partOfMonth(LocalDate day, String allowed) {
        return new DateTimeException("is day " + day.getDayOfMonth() + " of " + YearMonth.from(day)
                + ", and only whole months count; write a month such as 2026-07, or its " + allowed);
    }
}
