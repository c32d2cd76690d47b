package org.corehours.jobs;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.corehours.platform.Controls;
import org.corehours.platform.PlainText;
import org.corehours.platform.TextTable;

/** Chooses the columns of a {@link TextTable} that fit on the screen, and prints it. */
final class Grid<T> {

    private static final Comparator<Field<?>> BY_PRIORITY = Comparator.comparingInt(Field::priority);

    /** A name is never cut to fewer columns than this, because the reader could not recognise it. */
    private static final int SHORTEST_NAME = 8;

    /**
     * This also applies to output of unlimited width, so that one very long name cannot push the figures out of sight.
     */
    private static final int LONGEST_NAME = 40;

    /** A name is aligned left and may be cut. Ids and figures are never cut. */
    enum Kind {
        LABEL,
        NAME,
        /** Text that a user chose. It takes the room that is left, and so is cut before its column is left out. An empty column is left out. */
        TEXT,
        FIGURE
    }

    /**
     * One column of the table.
     *
     * @param priority decides what a narrow screen leaves out: the lowest goes first. A column with {@link #ESSENTIAL}
     *     or more is left out only after the names have been cut.
     */
    record Field<T>(String heading, Kind kind, int priority, Function<T, String> text, Function<T, Screen.Ink> ink) {
        static final int ESSENTIAL = 10;

        Field(String heading, Kind kind, int priority, Function<T, String> text) {
            this(heading, kind, priority, text, line -> Screen.Ink.PLAIN);
        }

        boolean isEssential() {
            return priority >= ESSENTIAL;
        }

        String cell(T line) {
            return Controls.toQuestionMarks(text.apply(line));
        }
    }

    private final List<Field<T>> fields;
    private final List<T> lines;
    private final Screen screen;
    private final Map<Field<T>, Integer> widths = new LinkedHashMap<>();

    Grid(List<Field<T>> fields, List<T> lines, Screen screen) {
        this.lines = lines;
        this.screen = screen;
        this.fields = fields;
        fields.stream().filter(Field::isEssential).forEach(field -> widths.put(field, widthOf(field)));
        while (columnsTooMany() > 0 && widths.size() > 1) {
            if (!narrowWidestName()) {
                widths.remove(Collections.min(widths.keySet(), BY_PRIORITY));
            }
        }
        fields.stream()
                .filter(field -> !field.isEssential())
                .sorted(BY_PRIORITY.reversed())
                .forEach(this::addIfItFits);
    }

    private void addIfItFits(Field<T> field) {
        if (field.kind() == Kind.TEXT && lines.stream().map(field.text()).allMatch(String::isEmpty)) {
            return;
        }
        int width = widthOf(field);
        widths.put(field, width);
        if (field.kind() == Kind.TEXT && columnsTooMany() > 0 && width > SHORTEST_NAME) {
            widths.put(field, Math.max(SHORTEST_NAME, width - columnsTooMany()));
        }
        if (columnsTooMany() > 0) {
            widths.remove(field);
        }
    }

    private int widthOf(Field<T> field) {
        int widest = lines.stream()
                .mapToInt(line -> PlainText.width(field.cell(line)))
                .reduce(field.heading().length(), Math::max);
        return switch (field.kind()) {
            case NAME -> Math.min(widest, LONGEST_NAME);
            case TEXT -> Math.min(widest, Math.min(LONGEST_NAME, Math.max(SHORTEST_NAME, screen.columns() / 5)));
            case LABEL, FIGURE -> widest;
        };
    }

    private int columnsTooMany() {
        return widths.values().stream()
                        .mapToInt(width -> width + TextTable.GAP.length())
                        .sum()
                - TextTable.GAP.length()
                - screen.columns();
    }

    private boolean narrowWidestName() {
        Optional<Map.Entry<Field<T>, Integer>> widest = widths.entrySet().stream()
                .filter(column -> column.getKey().kind() == Kind.NAME && column.getValue() > SHORTEST_NAME)
                .max(Map.Entry.comparingByValue());
        widest.ifPresent(column -> column.setValue(column.getValue() - 1));
        return widest.isPresent();
    }

    void print(Printer printer) {
        printer.print(row(Field::heading, field -> Screen.Ink.BOLD));
        lines.forEach(line -> printer.print(
                row(field -> field.cell(line), field -> field.ink().apply(line))));
    }

    private String row(Function<Field<T>, String> text, Function<Field<T>, Screen.Ink> ink) {
        return TextTable.line(fields.stream()
                .filter(widths::containsKey)
                .map(field -> {
                    int width = requireNonNull(widths.get(field));
                    return new TextTable.Cell(
                            PlainText.cut(text.apply(field), width),
                            width,
                            field.kind() == Kind.FIGURE,
                            cell -> screen.paint(cell, ink.apply(field)));
                })
                .toList());
    }
}
