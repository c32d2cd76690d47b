package org.corehours.platform;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the dates of one file, as people and spreadsheets write them. */
public final class TypedDate {
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern TIME = Pattern.compile("(?i)[T ]\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)?( ?[AP]M|Z)?$");
    private static final Pattern WEEKDAY = Pattern.compile("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4})(?:[-/.](\\d\\d?)[-/.](\\d\\d?)|(\\d\\d)(\\d\\d))");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)");
    private static final Pattern DAY_NAME =
            Pattern.compile("(?i)(\\d\\d?)(?:st|nd|rd|th|\\.)?[- /]([a-z]{3,9})[.,]?[- /](\\d{4}|\\d\\d)");
    private static final Pattern NAME_DAY =
            Pattern.compile("(?i)([a-z]{3,9})\\.?[- ](\\d\\d?)(?:st|nd|rd|th)?,?[- ](\\d{4})");

    /** A spreadsheet saves a date that has lost its format as a number of days. These numbers cover 2009 to 2064. */
    private static final Pattern DAY_NUMBER = Pattern.compile("[45]\\d{4}");

    private static final int FIRST_YEAR = 1970;

    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    /** How a date with its year last is meant. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    /** The orders that the file's dates show. If there is exactly one, it also applies to a date such as 02/11/2026. */
    private final Set<Order> shown;

    private final int firstYear;

    private TypedDate(Set<Order> shown) {
        this(shown, FIRST_YEAR);
    }

    private TypedDate(Set<Order> shown, int firstYear) {
        this.firstYear = firstYear;
        this.shown = shown;
    }

    static TypedDate ofDays(List<String> cells) {
        return new TypedDate(withOpenOrder(cells)
                .flatMap(parts -> orderShownBy(parts).stream())
                .collect(Collectors.toSet()));
    }

    /**
     * Returns a parser for dates that stand for months. If they show no order, it takes the order in which each of them
     * is the first or last day of a month. So 11/1/2026 is in November.
     */
    static TypedDate ofMonths(List<String> cells) {
        TypedDate days = ofDays(cells);
        if (!days.shown.isEmpty()) {
            return days;
        }
        return Stream.of(Order.values())
                .map(order -> new TypedDate(EnumSet.of(order)))
                .filter(dates -> withOpenOrder(cells).map(Matcher::group).allMatch(dates::isFirstOrLastDay))
                .findFirst()
                .orElse(days);
    }

    /** Returns what a date can mean in each order. It is for a file whose other dates are too many to look at in advance. */
    public static Map<Order, LocalDate> readingsOf(String text) {
        Map<Order, LocalDate> readings = new EnumMap<>(Order.class);
        for (Order order : Order.values()) {
            Matcher parts = YEAR_LAST.matcher(text);
            try {
                if (!parts.matches()
                        || parts.group(2).equals(".")
                        || orderShownBy(parts).orElse(order) == order) {
                    // West of Greenwich, the time 0 is in 1969.
                    readings.put(order, new TypedDate(EnumSet.of(order), FIRST_YEAR - 1).parse(text));
                }
            } catch (DateTimeException noDate) {
                // The text has no reading in this order.
            }
        }
        return readings;
    }

    private static Stream<Matcher> withOpenOrder(List<String> cells) {
        return cells.stream()
                .map(cell -> YEAR_LAST.matcher(withoutTimeAndWeekday(cell)))
                .filter(parts -> parts.matches() && !parts.group(2).equals("."));
    }

    private boolean isFirstOrLastDay(String cell) {
        try {
            LocalDate day = parse(cell);
            return day.getDayOfMonth() == 1 || day.getDayOfMonth() == day.lengthOfMonth();
        } catch (DateTimeException noDate) {
            return false;
        }
    }

    private static String withoutTimeAndWeekday(String cell) {
        return WEEKDAY.matcher(TIME.matcher(plain(cell)).replaceFirst(""))
                .replaceFirst("")
                .strip();
    }

    /** Returns the cell with single ordinary spaces, and with ordinary characters in place of full-width ones. */
    static String plain(String cell) {
        return SPACES.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC)).replaceAll(" ");
    }

    /** A date such as 30/06/27 shows no order, because its first part could also be the year. */
    private static Optional<Order> orderShownBy(Matcher parts) {
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        if (first <= 12 && second > 12) {
            return Optional.of(Order.MONTH_FIRST);
        }
        return first > 12 && second <= 12 && parts.group(4).length() == 4
                ? Optional.of(Order.DAY_FIRST)
                : Optional.empty();
    }

    /**
     * Parses a date, or throws a DateTimeException. Its message, such as "is not ...", is written to follow the date in
     * a sentence.
     */
    LocalDate parse(String cell) {
        String text = withoutTimeAndWeekday(cell);
        if (DAY_NUMBER.matcher(text).matches()) {
            return DAY_ZERO.plusDays(Integer.parseInt(text));
        }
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
    private LocalDate dayOrMonthFirst(Matcher parts) {
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        boolean fullYear = parts.group(4).length() == 4;
        if (first > 12 && second > 12) {
            throw noDate();
        }
        boolean dayFirst = parts.group(2).equals(".")
                || (first == second && fullYear)
                || orderShownBy(parts)
                                .or(() -> shown.stream()
                                        .filter(only -> shown.size() == 1)
                                        .findFirst())
                                .orElseThrow(() -> new DateTimeException("is ambiguous: "
                                        + (fullYear
                                                ? "either part could be the month"
                                                : "it does not show which part is the year")
                                        + (shown.isEmpty() ? "" : ", and the file has dates in both orders")
                                        + "; write it as 2026-07-01"))
                        == Order.DAY_FIRST;
        return dayFirst ? date(parts.group(4), second, parts.group(1)) : date(parts.group(4), first, parts.group(3));
    }

    static int month(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(TypedDate::noDate)
                .getValue();
    }

    LocalDate date(String digits, int month, String day) {
        int year = Integer.parseInt(digits) + (digits.length() == 2 ? 2000 : 0);
        if (year < firstYear
                || month < 1
                || month > 12
                || !YearMonth.of(year, month).isValidDay(Integer.parseInt(day))) {
            throw noDate();
        }
        return LocalDate.of(year, month, Integer.parseInt(day));
    }

    private static DateTimeException noDate() {
        return new DateTimeException("is not a date from 1970 on, such as 2026-07-01");
    }
}
