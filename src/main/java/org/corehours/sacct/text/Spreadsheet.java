package org.corehours.sacct.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads values that pandas or a spreadsheet has reformatted. This class is used only for values that are not in sacct's
 * own form.
 */
public final class Spreadsheet {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)((grand|sub) ?)?(totals?|totale|totaal|sum|summe|gesamt(ergebnis|summe)?) ?:?");

    /**
     * Thousands may be separated by a comma, an apostrophe, a space or a no-break space. In Windows-1252, the no-break
     * space and the typographic apostrophe are not valid UTF-8, so they arrive as U+FFFD.
     */
    private static final String THOUSANDS_SEPARATOR = "[,' \\u00a0\\u202f\\u2019\\ufffd]";

    /** Dots count as thousands separators only if there are several, because a single dot may be a decimal point. */
    private static final Pattern GROUPED = Pattern.compile(
            "([1-9]\\d{0,2}(?:" + THOUSANDS_SEPARATOR + "\\d{3}){1,5}|[1-9]\\d{0,2}(?:\\.\\d{3}){2,5})(?:[.,]00?)?");

    private static final Pattern ZERO_FRACTION = Pattern.compile("(\\d{1,18})[.,]0++");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d\\.\\d+[Ee]\\+?\\d\\d?");
    private static final Pattern THOUSAND_OR_ONE = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern DAYS = Pattern.compile("(\\d{1,9}) days?,? (\\d\\d?:\\d\\d:\\d\\d(?:\\.\\d+)?)");

    private static final String CLOCK =
            ",? +(?<hour>\\d\\d?)(?<rest>:\\d\\d:\\d\\d(?:\\.\\d+)?) ?(?<half>[AaPp][Mm])?(?<offset>Z|[-+][\\d:]+)?";

    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final String MONTH_NAME = "(?<month>(?i:" + String.join("|", MONTHS) + "))[a-z]*";

    /**
     * These forms are unambiguous: a leading year is always followed by the month, and a date with dots never starts
     * with the month.
     */
    private static final List<Pattern> TIMES = List.of(
            Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + CLOCK),
            Pattern.compile("(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>\\d{4})" + CLOCK),
            Pattern.compile("(?<day>\\d\\d?)[- ]" + MONTH_NAME + "[- ](?<year>\\d{4})" + CLOCK),
            Pattern.compile(MONTH_NAME + " (?<day>\\d\\d?),? (?<year>\\d{4})" + CLOCK));

    private static final List<Map.Entry<Pattern, String>> LOSSES = List.of(
            loss("\\d([.,]\\d+)?[Ee]\\+?\\d+", "has lost digits to scientific notation"),
            loss("#{3,}", "has lost its digits to a column that was too narrow"),
            loss("\\d\\d?\\.\\d\\d?\\.\\d\\d( .*)?", "may have the day or the year first"),
            loss("\\d+[-/.]\\d+[-/.]\\d+,? +\\d\\d?:\\d\\d( ?[AaPp][Mm])?", "has lost its seconds"),
            loss("\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}", "has lost its time of day"),
            loss(
                    "\\d\\d?[-/]\\d\\d?[-/]\\d{2,4}\\b.*",
                    "may have the day or the month first, and the file's other dates do not settle it"),
            loss("[45]\\d{4}[.,]\\d{4,}", "is a spreadsheet's count of days, which may start in 1900 or 1904"),
            Map.entry(THOUSAND_OR_ONE, "may have a decimal mark or a thousands separator"));

    private static final String REMEDY = "; import the export into pandas or the spreadsheet as text";
    private static final Pattern DECIMAL = Pattern.compile("\\d++(\\.\\d++){1,5}");
    private static final int LONGEST_VALUE = 48;

    private Spreadsheet() {}

    private static Map.Entry<Pattern, String> loss(String pattern, String words) {
        return Map.entry(Pattern.compile(pattern), words);
    }

    /** Reads {@code 3600.0} or {@code 36,000}. It does not read {@code 4.000}, which may be four or four thousand. */
    static long whole(String text) {
        if (text.length() > LONGEST_VALUE) {
            return Values.UNREADABLE;
        }
        Matcher plain = ZERO_FRACTION.matcher(text);
        if (plain.matches() && !THOUSAND_OR_ONE.matcher(text).matches()) {
            return Long.parseLong(plain.group(1));
        }
        if (SCIENTIFIC.matcher(text).matches()) {
            // 3.6000E+04 still has every digit, and 3.6E+04 may not.
            BigDecimal number = new BigDecimal(text);
            return number.scale() < 0
                    ? Values.UNREADABLE
                    : Values.whole(number.stripTrailingZeros().toPlainString());
        }
        Matcher grouped = GROUPED.matcher(text);
        return grouped.matches() ? Long.parseLong(grouped.group(1).replaceAll("\\D", "")) : Values.UNREADABLE;
    }

    /**
     * Removes the ".0" that pandas adds to a numeric user name. Steps have no User, and their empty cells make pandas
     * treat the column as decimals.
     */
    public static String userName(String text) {
        return text.replaceFirst("^(\\d+)\\.0$", "$1");
    }

    /** Reads {@code 1 days 02:00:00}, which is how pandas writes a duration. */
    static long millis(String text) {
        Matcher days = DAYS.matcher(text);
        return days.matches() ? Values.millis(days.group(1) + "-" + days.group(2)) : Values.UNREADABLE;
    }

    /** Converts {@code 2026/03/03 10:00:00} or {@code 03.03.2026 10:00:00} to ISO form. */
    static Optional<String> isoTime(String text) {
        return TIMES.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .flatMap(Spreadsheet::isoTime);
    }

    private static Optional<String> isoTime(Matcher time) {
        int hour = Integer.parseInt(time.group("hour"));
        String half = time.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                return Optional.empty();
            }
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        return Optional.of(time.group("year") + "-" + twoDigits(monthNumber(time.group("month"))) + "-"
                + twoDigits(time.group("day")) + "T" + twoDigits(Integer.toString(hour)) + time.group("rest")
                + Objects.toString(time.group("offset"), ""));
    }

    private static String monthNumber(String month) {
        int named = MONTHS.indexOf(month.toLowerCase(Locale.ROOT));
        return named < 0 ? month : Integer.toString(named + 1);
    }

    private static String twoDigits(String number) {
        return number.length() < 2 ? "0" + number : number;
    }

    /** Explains why a value cannot be read, if it looks as if a spreadsheet has changed it. */
    public static Optional<String> loss(String value) {
        return LOSSES.stream()
                .filter(loss -> value.length() <= LONGEST_VALUE
                        && loss.getKey().matcher(value).matches())
                .findFirst()
                .map(loss -> loss.getValue() + REMEDY);
    }

    /**
     * Checks a step that does not follow its job. sacct gives a step no User, so a record with a User is really a job,
     * and it is rejected if its id has become a decimal number.
     */
    public static Optional<Rejection> jobTakenForStep(RawRecord stray) {
        return stray.get(Column.USER).isEmpty() || !DECIMAL.matcher(stray.id()).matches()
                ? Optional.empty()
                : Optional.of(stray.rejected("JobID " + Lines.quoted(stray.id())
                        + " has become a decimal number, so jobs cannot be told from steps" + REMEDY));
    }

    /**
     * Rejects a record with a count such as {@code 4,000} between semicolons. Spreadsheets use semicolons in countries
     * where the comma is the decimal mark, so the count may be four.
     */
    static SplitResult unlessAmbiguous(RawRecord record) {
        if (record.layout().delimiter().equals(";")) {
            for (Column column : List.of(Column.ELAPSED_RAW, Column.CPUS, Column.CPU_TIME_RAW)) {
                String value = record.get(column);
                if (value.endsWith(",000") && THOUSAND_OR_ONE.matcher(value).matches()) {
                    return record.rejected("between semicolons, " + Lines.quoted(value) + " "
                            + loss(value).orElseThrow());
                }
            }
        }
        return record;
    }

    /**
     * Whether this is a spreadsheet's row of totals. A user or a job may be called "total" too, but then the row has a
     * job id.
     */
    static boolean isTotal(Fields row, Layout layout) {
        int idAt = layout.position(layout.idColumn());
        if (layout.isIndexed()
                && !row.startsWithDigit(0)
                && TOTAL.matcher(row.get(0)).matches()) {
            return true;
        }
        if (row.startsWithDigit(idAt)) {
            return false;
        }
        String id = idAt < row.size() ? row.get(idAt) : "";
        String label = id.isEmpty()
                ? row.all().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("")
                : id;
        return TOTAL.matcher(label).matches();
    }
}
