package org.corehours.platform;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligns a table in plain text, for mail and for the terminal. */
public final class TextTable {
    public static final String GAP = "  ";

    /** {@code paint} may add colour, which takes no room. */
    public record Cell(String text, int width, boolean isRight, UnaryOperator<String> paint) {
        private String padded() {
            String padding = " ".repeat(width - PlainText.width(text));
            return isRight ? padding + paint.apply(text) : paint.apply(text) + padding;
        }
    }

    private TextTable() {}

    public static String line(List<Cell> cells) {
        return cells.stream().map(Cell::padded).collect(Collectors.joining(GAP)).stripTrailing() + "\n";
    }

    /** Aligns and indents lines whose cells are separated by {@code |}. A heading that starts with {@code >} is set to the right. */
    public static String of(String source) {
        List<List<String>> rows = source.lines()
                .filter(line -> !line.isBlank())
                .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
                .collect(Collectors.toList());
        if (rows.isEmpty()) {
            return "";
        }
        List<String> headings = rows.get(0);
        rows.set(
                0,
                headings.stream().map(heading -> heading.replaceFirst("^>", "")).toList());
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], PlainText.width(row.get(i)));
            }
        }
        rows.add(
                1,
                IntStream.range(0, headings.size())
                        .mapToObj(i -> headings.get(i).isEmpty() ? "" : "-".repeat(widths[i]))
                        .toList());
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> new Cell(
                                row.get(i),
                                widths[i],
                                i < headings.size() && headings.get(i).startsWith(">"),
                                UnaryOperator.identity()))
                        .toList())
                .map(TextTable::line)
                .map(line -> line.isBlank() ? line : GAP + line)
                .collect(Collectors.joining());
    }
}
