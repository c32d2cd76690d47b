package org.corehours.records.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.corehours.platform.TypedDate.Order;
import org.jspecify.annotations.Nullable;

/**
 * Gives ISO form to dates such as {@code 02/11/2026}, which a spreadsheet writes with the day or the month first.
 * The first date that has two readings makes this class read the whole file once more, to learn the order.
 */
public final class DateOrder implements RecordSource {
    private static final List<Column> TIMES = List.of(Column.SUBMIT, Column.ELIGIBLE, Column.START, Column.END);

    /** Opens the same file again. */
    public interface Reopener {
        RecordSource open() throws IOException;
    }

    private final RecordSource records;
    private final Reopener again;
    private @Nullable Set<Order> ordersInFile;

    public DateOrder(RecordSource records, Reopener again) {
        this.records = records;
        this.again = again;
    }

    /** Whether the text is a time that begins with its day or its month. */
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
        return Spreadsheet.isoTimes(text);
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
