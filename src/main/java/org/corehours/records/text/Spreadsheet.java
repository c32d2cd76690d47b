package org.corehours.records.text;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.platform.TypedDate;
import org.corehours.platform.TypedNumber;

/**
 * Reads values that pandas or a spreadsheet has reformatted. This class is used only for values that are not in sacct's
 * own form.
 */
public final class Spreadsheet {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)((grand|sub) ?)?(totals?|totale|totaal|sum|summe|gesamt(ergebnis|summe)?) ?:?");

    /** In Windows-1252, the no-break space and the typographic apostrophe are not valid UTF-8, so they arrive as U+FFFD. */
    private static final Pattern ODD_SPACES = Pattern.compile("[\\u00a0\\u202f\\ufffd]");

    private static final Pattern THOUSAND_OR_ONE = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern DAYS = Pattern.compile("(\\d{1,9}) days?,? (\\d\\d?:\\d\\d:\\d\\d(?:\\.\\d+)?)");

    /** A date with a whole year, which {@link TypedDate} reads, and a time of day with its seconds. */
    private static final Pattern TIME = Pattern.compile(
            "(?<date>.{6,24}?),? +(?<hour>\\d\\d?)(?<rest>:\\d\\d:\\d\\d(?:\\.\\d+)?) ?(?<half>[AaPp][Mm])?(?<offset>Z|[-+][\\d:]+)?");

    private static final Pattern WHOLE_YEAR = Pattern.compile("\\b\\d{4}\\b");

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
    private static final int MOST_DIGITS = 18;

    private Spreadsheet() {}

    private static Map.Entry<Pattern, String> loss(String pattern, String words) {
        return Map.entry(Pattern.compile(pattern), words);
    }

    /** Reads {@code 3600.0} or {@code 36,000}. It does not read {@code 4.000}, which may be four or four thousand. */
    static long whole(String text) {
        if (text.isEmpty()
                || text.length() > LONGEST_VALUE
                || !Values.isDigit(text.charAt(0))
                || !Values.isDigit(text.charAt(text.length() - 1))) {
            return Values.UNREADABLE;
        }
        List<BigDecimal> meanings =
                TypedNumber.meaningsOf(ODD_SPACES.matcher(text).replaceAll(" "));
        if (meanings.isEmpty() || (meanings.size() > 1 && text.contains("."))) {
            return Values.UNREADABLE;
        }
        // 3.6000E+04 still has every digit, and 3.6E+04 may not.
        BigDecimal number = meanings.get(0);
        boolean isWhole = number.scale() >= 0 && number.stripTrailingZeros().scale() <= 0;
        return isWhole && number.precision() - number.scale() <= MOST_DIGITS ? number.longValue() : Values.UNREADABLE;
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

    /** Converts {@code 2026/03/03 10:00:00} or {@code 03.03.2026 10:00:00} to ISO form, if it has only one meaning. */
    static Optional<String> isoTime(String text) {
        Set<String> meanings = Set.copyOf(isoTimes(text).values());
        return meanings.size() == 1 ? meanings.stream().findFirst() : Optional.empty();
    }

    /** Returns the time in ISO form, for each order of day and month in which it is valid. */
    static Map<TypedDate.Order, String> isoTimes(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches() || !WHOLE_YEAR.matcher(time.group("date")).find()) {
            return Map.of();
        }
        int hour = Integer.parseInt(time.group("hour"));
        String half = time.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                return Map.of();
            }
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        String clock =
                (hour < 10 ? "T0" : "T") + hour + time.group("rest") + Objects.toString(time.group("offset"), "");
        Map<TypedDate.Order, String> readings = new EnumMap<>(TypedDate.Order.class);
        TypedDate.readingsOf(time.group("date")).forEach((order, day) -> readings.put(order, day + clock));
        return readings;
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
