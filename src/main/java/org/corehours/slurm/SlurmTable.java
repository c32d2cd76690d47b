package org.corehours.slurm;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.platform.Failure;

/** Reads the tables that sshare and sacctmgr print with {@code -P}. */
public final class SlurmTable {
    /** A row's cells by column. */
    public record Row(Map<String, String> cells) {
        public String get(String column) {
            return cells.getOrDefault(column, "").strip();
        }

        /** Returns the number of spaces before a cell's text. */
        public int indent(String column) {
            return cells.getOrDefault(column, "").indexOf(get(column));
        }
    }

    private SlurmTable() {}

    /**
     * Appends the columns to the last argument, and reads the answer as a table. Lines that are not rows, such as
     * "CLUSTER: alpha", are skipped.
     */
    public static List<Row> ask(SlurmQuery query, String columns, String... arguments) {
        String[] words = arguments.clone();
        words[words.length - 1] += columns;
        List<List<String>> lines = query.ask(words)
                .lines()
                .map(line -> List.of(line.split("\\|", -1)))
                .toList();
        List<String> header = lines.stream()
                .filter(cells -> cells.containsAll(List.of(columns.split(","))))
                .findFirst()
                .orElseThrow(() -> Failure.failed(query.name() + " printed no table with the columns " + columns));
        return lines.stream()
                .filter(cells -> cells.size() == header.size() && !cells.equals(header))
                .map(cells -> new Row(IntStream.range(0, cells.size())
                        .boxed()
                        .collect(Collectors.toMap(header::get, cells::get, (first, second) -> first))))
                .toList();
    }
}
