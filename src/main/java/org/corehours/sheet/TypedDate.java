package org.corehours.sheet;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses a date as people and spreadsheets write it. */
final class TypedDate {
    private static final Pattern TIME = Pattern.compile("(?i)[T ]\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)?( ?[AP]M|Z)?$");
    private static final Pattern WEEKDAY = Pattern.compile("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4})(?:[-/.](\\d\\d?)[-/.](\\d\\d?)|(\\d\\d)(\\d\\d))");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)");
    private static final Pattern DAY_NAME =
            Pattern.compile("(?i)(\\d\\d?)(?:st|nd|rd|th|\\.)?[- /]([a-z]{3,9})[.,]?[- /](\\d{4}|\\d\\d)");
    private static final Pattern NAME_DAY =
            Pattern.compile("(?i)([a-z]{3,9})\\.?[- ](\\d\\d?)(?:st|nd|rd|th)?,?[- ](\\d{4})");

    private TypedDate() {}

    /**
     * Parses a date, or throws a DateTimeException. Its message, such as "is not ...", is written to follow the date in
     * a sentence.
     */
    static LocalDate parse(String cell) {
        String text = WEEKDAY.matcher(
                        TIME.matcher(cell.replaceAll("[\\s\\p{Z}]+", " ")).replaceFirst(""))
                .replaceFirst("")
                .strip();
        Matcher parts = YEAR_FIRST.matcher(text);
        if (parts.matches()) {
            int month = parts.group(2) == null ? 4 : 2;
            return date(parts.group(1), Integer.parseInt(parts.group(month)), parts.group(month + 1));
        }
        if (parts.reset().usePattern(DAY_NAME).matches()) {
            return date(parts.group(3), month(parts.group(2)), parts.group(1));
        }
        if (parts.reset().usePattern(NAME_DAY).matches()) {
            return date(parts.group(3), month(parts.group(1)), parts.group(2));
        }
        if (parts.reset().usePattern(YEAR_LAST).matches()) {
            return dayOrMonthFirst(parts);
        }
        throw noDate();
    }

    /** In a date with dots, the day always comes first, because every country that uses dots writes it that way. */
    private static LocalDate dayOrMonthFirst(Matcher parts) {
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        boolean dayFirst = parts.group(2).equals(".") || first > 12 || first == second;
        if (parts.group(4).length() == 2 && !parts.group(2).equals(".") && second <= 12) {
            throw new DateTimeException(
                    "is ambiguous: it does not show which part is the year; write it as 2026-07-01");
        }
        if (!dayFirst && second <= 12) {
            throw new DateTimeException("is ambiguous: either part could be the month; write it as 2026-07-01");
        }
        return dayFirst ? date(parts.group(4), second, parts.group(1)) : date(parts.group(4), first, parts.group(3));
    }

    private static int month(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(TypedDate::noDate)
                .getValue();
    }

    private static LocalDate date(String digits, int month, String day) {
        int year = Integer.parseInt(digits) + (digits.length() == 2 ? 2000 : 0);
        if (year < 1970 || month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(Integer.parseInt(day))) {
            throw noDate();
        }
        return LocalDate.of(year, month, Integer.parseInt(day));
    }

    private static DateTimeException noDate() {
        return new DateTimeException("is not a date from 1970 on, such as 2026-07-01");
    }
}
