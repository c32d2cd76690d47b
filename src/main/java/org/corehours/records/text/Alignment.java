package org.corehours.records.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.records.jobstats.Jobstats;

/**
 * Finds the columns of a record whose free text holds delimiters or line breaks. Each surplus field shifts the columns
 * after it. This class works out which shifts the shapes of the columns allow, first forwards and then backwards.
 */
final class Alignment {
    private static final int MOST_SURPLUS = 5000;

    private final Layout layout;
    private final Fields fields;
    private final boolean strict;
    private final int surplus;

    /** Holds the shifts at which each column can start. The last entry is for the end of the record. */
    private final BitSet[] shifts;

    private Alignment(Layout layout, Fields fields, boolean strict) {
        this.layout = layout;
        this.fields = fields;
        this.strict = strict;
        this.surplus = fields.size() - layout.size();
        this.shifts = new BitSet[layout.size() + 1];
        Arrays.setAll(shifts, column -> new BitSet());
        if (surplus >= 0 && surplus <= MOST_SURPLUS) {
            goForwards();
            goBackwards();
        }
    }

    /**
     * Aligns the fields by the shapes of all columns. If that fails, it uses only the columns that the hours depend on,
     * since the other values may be unreadable.
     */
    static Alignment of(Layout layout, Fields fields) {
        Alignment strictly = strictly(layout, fields);
        return strictly.exists() ? strictly : new Alignment(layout, fields, false);
    }

    static Alignment strictly(Layout layout, Fields fields) {
        return new Alignment(layout, fields, true);
    }

    boolean exists() {
        return !shifts[0].isEmpty();
    }

    /**
     * Returns one value for each column. The result is empty if the fields cannot be aligned, or if the possible
     * alignments differ in a column that matters.
     */
    Optional<Fields> onlyReading() {
        List<String> values = new ArrayList<>();
        for (int position = 0; position < layout.size() && exists(); position++) {
            Optional<Column> column = layout.columnAt(position);
            List<String> readings = column.isEmpty() ? List.of() : readings(position);
            if (readings.size() > 1 && column.orElseThrow().isEssential()) {
                return Optional.empty();
            }
            values.add(readings.size() == 1 ? readings.get(0) : "");
        }
        return exists() ? Optional.of(Fields.of(values)) : Optional.empty();
    }

    private List<String> readings(int position) {
        Stream<String> firstFields = shifts[position].stream().mapToObj(shift -> fields.get(position + shift));
        if (layout.shape(position) == ValueShape.REMARK) {
            // Only a Jobstats payload is read from an AdminComment, and a payload holds no delimiter.
            return firstFields
                    .filter(value -> value.startsWith(Jobstats.PREFIX))
                    .distinct()
                    .toList();
        }
        if (!isList(position)) {
            return firstFields.distinct().toList();
        }
        int first = position + shifts[position].nextSetBit(0);
        int last = position + shifts[position + 1].previousSetBit(surplus);
        String widest = fields.span(first, last);
        return shifts[position].cardinality() + shifts[position + 1].cardinality() == 2
                ? List.of(widest)
                : List.of(widest, "");
    }

    private void goForwards() {
        shifts[0].set(0);
        for (int position = 0; position < layout.size(); position++) {
            for (int shift = shifts[position].nextSetBit(0);
                    shift >= 0;
                    shift = shifts[position].nextSetBit(shift + 1)) {
                shifts[position + 1].set(shift, lastShift(position, shift) + 1);
            }
        }
    }

    private void goBackwards() {
        // Empty fields at the end are padding, from sacct -p or a spreadsheet.
        int filled = fields.size();
        while (filled > layout.size() && fields.get(filled - 1).isEmpty()) {
            filled--;
        }
        shifts[layout.size()].clear(0, filled - layout.size());
        for (int position = layout.size() - 1; position >= 0; position--) {
            for (int shift = shifts[position].nextSetBit(0);
                    shift >= 0;
                    shift = shifts[position].nextSetBit(shift + 1)) {
                int next = shifts[position + 1].nextSetBit(shift);
                if (next < 0 || next > lastShift(position, shift)) {
                    shifts[position].clear(shift);
                }
            }
        }
    }

    /**
     * Returns the largest possible shift after a column that starts at {@code shift}. If the column cannot start there,
     * it returns {@code shift - 1}.
     */
    private int lastShift(int position, int shift) {
        ValueShape shape = layout.shape(position);
        if (shape == ValueShape.TEXT) {
            return surplus;
        }
        if (!fits(position, shift)) {
            return shift - 1;
        }
        int last = shift;
        while (last < surplus
                && (shape == ValueShape.REMARK
                        || (isList(position) && isFilled(position + last) && isFilled(position + last + 1)))
                && fits(position, last + 1)) {
            last++;
        }
        return last;
    }

    private boolean fits(int position, int shift) {
        if (fields.span(position + shift, position + shift).indexOf('\n') >= 0) {
            return false;
        }
        ValueShape shape = layout.shape(position);
        boolean checked = strict
                || (shape != ValueShape.NAME
                        && layout.columnAt(position).filter(Column::isEssential).isPresent());
        String value = fields.get(position + shift);
        return !checked || (shape.fits(value) && !(strict && isTooLarge(position, value)));
    }

    /**
     * Whether the value is too large for its column. A time in epoch seconds looks like a duration or a count, and only
     * its size shows that it is neither.
     */
    private boolean isTooLarge(int position, String value) {
        return (position == layout.position(Column.ELAPSED_RAW) && Values.whole(value) > Values.LONGEST_RUN)
                || (position == layout.position(Column.CPUS) && Values.count(value) > Values.MOST_CPUS);
    }

    /**
     * Whether the column can span several fields. With {@code --delimiter=,} sacct's own comma-separated lists are
     * split too.
     */
    private boolean isList(int position) {
        return layout.delimiter().equals(",") && layout.shape(position).holdsCommas();
    }

    private boolean isFilled(int field) {
        return !fields.get(field).isEmpty();
    }
}
