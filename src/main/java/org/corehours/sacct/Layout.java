package org.corehours.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of an export, and what separates them. */
final class Layout {
    private final String delimiter;
    private final boolean quoted;
    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Column, Integer> positions = new EnumMap<>(Column.class);

    /** @param quoted whether a spreadsheet may have put fields in quotes; sacct never does */
    Layout(List<String> headings, String delimiter, boolean quoted) {
        this.delimiter = delimiter;
        this.quoted = quoted || List.of(",", ";", "\t").contains(delimiter);
        for (String heading : headings) {
            String name = Column.normalise(heading);
            Column.under(name).ifPresent(column -> positions.putIfAbsent(column, shapes.size()));
            shapes.add(name.isEmpty() && shapes.size() == headings.size() - 1 ? Shape.EMPTY : Column.shapeOf(name));
        }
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

    Shape shape(int position) {
        return shapes.get(position);
    }

    boolean has(Column column) {
        return positions.containsKey(column);
    }

    /** -1 where the export lacks the column. */
    int position(Column column) {
        return positions.getOrDefault(column, -1);
    }

    Optional<Column> columnAt(int position) {
        return positions.entrySet().stream()
                .filter(entry -> entry.getValue() == position)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    Column idColumn() {
        return has(Column.JOB_ID) ? Column.JOB_ID : Column.JOB_ID_RAW;
    }

    boolean allowsLineBreaks() {
        return shapes.contains(Shape.TEXT);
    }

    Fields split(String line) {
        return Fields.split(line, delimiter, quoted);
    }

    /** What the hours need and this layout lacks. */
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
