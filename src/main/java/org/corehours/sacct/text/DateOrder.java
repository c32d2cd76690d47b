package org.corehours.sacct.text;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts the year first in dates such as {@code 02/11/2026}, which a spreadsheet writes with the day or the month first.
 * The first date that has two readings makes this class read the whole file once more, to learn the order.
 */
public final class DateOrder implements RecordSource {
    private static final List<Column> TIMES = List.of(Column.SUBMIT, Column.ELIGIBLE, Column.START, Column.END);
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/])(\\d\\d?)\\2(\\d{4})(,? .*)");

    /** Opens the same file again. */
    public interface Reopener {
        RecordSource open() throws IOException;
    }

    private enum Order {
        DAY_FIRST("$4/$3/$1$5"),
        MONTH_FIRST("$4/$1/$3$5");

        private final String yearFirst;

        Order(String yearFirst) {
            this.yearFirst = yearFirst;
        }

        /** Returns the time with its year first, if it is a valid time in this order. */
        Optional<String> read(String text) {
            Matcher time = YEAR_LAST.matcher(text);
            return time.matches()
                    ? Optional.of(time.replaceFirst(yearFirst))
                            .filter(read -> Moment.parse(read, ZoneOffset.UTC).isKnown())
                    : Optional.empty();
        }
    }

    private final RecordSource records;
    private final Reopener again;
    private @Nullable Set<Order> ordersInFile;

    public DateOrder(RecordSource records, Reopener again) {
        this.records = records;
        this.again = again;
    }

    /** Whether the text is a time with the year last, in either order. */
    static boolean fits(String text) {
        return !readings(text).isEmpty();
    }

    /** The first test is for speed, because it is made on every time in every export. */
    private static Map<Order, String> readings(String text) {
        if (text.length() < 3
                || (Values.isDigit(text.charAt(1)) && Values.isDigit(text.charAt(2)))
                || !Values.isDigit(text.charAt(0))) {
            return Map.of();
        }
        Map<Order, String> readings = new EnumMap<>(Order.class);
        for (Order order : Order.values()) {
            order.read(text).ifPresent(read -> readings.put(order, read));
        }
        return readings;
    }

    @Override
    public @Nullable SplitResult next() throws IOException {
        SplitResult next = records.next();
        // A spreadsheet writes all the times of a record in one form.
        if (!(next instanceof RawRecord record) || !fits(record.get(Column.START))) {
            return next;
        }
        List<String> fields = new ArrayList<>(record.fields().all());
        for (Column column : TIMES) {
            onlyReading(record.get(column))
                    .ifPresent(time -> fields.set(record.layout().position(column), time));
        }
        return new RawRecord(record.file(), record.line(), record.layout(), Fields.of(fields), record.id());
    }

    private Optional<String> onlyReading(String text) throws IOException {
        Map<Order, String> readings = readings(text);
        if (Set.copyOf(readings.values()).size() < 2) {
            return readings.values().stream().findFirst();
        }
        if (ordersInFile == null) {
            ordersInFile = findOrders();
        }
        return ordersInFile.size() == 1 ? ordersInFile.stream().findFirst().map(readings::get) : Optional.empty();
    }

    /** Returns the orders of the file's times that can be read in only one order. */
    private Set<Order> findOrders() throws IOException {
        Set<Order> orders = EnumSet.noneOf(Order.class);
        try (RecordSource whole = again.open()) {
            for (SplitResult next = whole.next(); next != null; next = whole.next()) {
                if (next instanceof RawRecord record) {
                    TIMES.stream()
                            .map(column -> readings(record.get(column)).keySet())
                            .filter(possible -> possible.size() == 1)
                            .forEach(orders::addAll);
                }
            }
        }
        return orders;
    }

    @Override
    public long joinedLines() {
        return records.joinedLines();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
