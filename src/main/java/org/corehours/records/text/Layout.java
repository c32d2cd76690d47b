package org.corehours.records.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns of an export, and what separates them. */
@SuppressWarnings("EnumOrdinal") // Each field of each record is found through this array, and an EnumMap would box.
final class Layout {
    /** This layout is for records that come as named values, and not as delimited text. */
    static final Layout EVERY_COLUMN =
            new Layout(Stream.of(Column.values()).map(Column::heading).toList(), "", false);

    private final String delimiter;
    private final boolean quoted;
    private final boolean anyText;
    private final boolean innerText;
    private final boolean indexed;
    private final List<ValueShape> shapes = new ArrayList<>();
    private final List<Optional<Column>> columns = new ArrayList<>();
    private final int[] positions = new int[Column.values().length];

    /** @param quoted whether a spreadsheet may have put fields in quotes; sacct never does */
    Layout(List<String> headings, String delimiter, boolean quoted) {
        this.delimiter = delimiter;
        this.quoted = quoted || List.of(",", ";", "\t").contains(delimiter);
        Arrays.fill(positions, -1);
        for (String heading : headings) {
            String name = Column.normalise(heading);
            Optional<Column> read = Column.under(name).filter(column -> !has(column));
            read.ifPresent(column -> positions[column.ordinal()] = shapes.size());
            columns.add(read);
            shapes.add(
                    name.isEmpty() && shapes.size() == headings.size() - 1 ? ValueShape.EMPTY : Column.shapeOf(name));
        }
        this.indexed = headings.get(0).isEmpty();
        this.anyText = shapes.contains(ValueShape.TEXT);
        this.innerText = shapes.subList(0, shapes.size() - 1).contains(ValueShape.TEXT);
    }

    String delimiter() {
        return delimiter;
    }

    boolean isQuoted() {
        return quoted;
    }

    int size() {
        return shapes.size();
    }

    ValueShape shape(int position) {
        return shapes.get(position);
    }

    boolean has(Column column) {
        return position(column) >= 0;
    }

    /** Returns the column's position, or -1 if the export lacks the column. */
    int position(Column column) {
        return positions[column.ordinal()];
    }

    Optional<Column> columnAt(int position) {
        return columns.get(position);
    }

    Column idColumn() {
        return has(Column.JOB_ID) ? Column.JOB_ID : Column.JOB_ID_RAW;
    }

    /** Whether the first column has no heading, like the row labels that pandas writes. */
    boolean isIndexed() {
        return indexed;
    }

    boolean allowsLineBreaks() {
        return anyText;
    }

    /** Whether other columns follow one that may hold line breaks. */
    boolean hasInnerText() {
        return innerText;
    }

    /** Whether two readings of a record agree in all that its hours depend on. */
    boolean sameHours(Fields one, Fields other) {
        return Stream.of(Column.values())
                .filter(column -> column.isEssential() && has(column))
                .allMatch(column -> one.get(position(column)).equals(other.get(position(column))));
    }

    Fields split(String line) {
        return Fields.split(line, delimiter, quoted);
    }

    /** Lists the columns that are needed to compute the hours and that this layout lacks. */
    List<String> missing() {
        List<String> missing = new ArrayList<>();
        require(missing, "JobID", Column.JOB_ID, Column.JOB_ID_RAW);
        require(missing, "User", Column.USER);
        require(missing, "Start", Column.START);
        require(missing, "a duration (ElapsedRaw, Elapsed or End)", Column.ELAPSED_RAW, Column.ELAPSED, Column.END);
        require(
                missing,
                "a CPU count (NCPUS, AllocCPUS, AllocTRES or CPUTimeRAW)",
                Column.CPUS,
                Column.ALLOC_TRES,
                Column.CPU_TIME_RAW);
        return missing;
    }

    private void require(List<String> missing, String what, Column... anyOf) {
        if (Arrays.stream(anyOf).noneMatch(this::has)) {
            missing.add(what);
        }
    }
}
