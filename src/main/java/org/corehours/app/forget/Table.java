package org.corehours.app.forget;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.people.Eraser;
import org.corehours.platform.SafeCsv;

/** A stored CSV file as its cells, which can be changed. */
record Table(List<String> header, List<String[]> rows) {
    /** Returns nothing if the text is cut short or has another form than corehours writes. */
    static Optional<Table> parse(String text) {
        try (CSVParser parser = CSVParser.parse(text, CSVFormat.RFC4180)) {
            List<String[]> all = parser.stream().map(CSVRecord::values).toList();
            boolean isWhole = text.endsWith("\n")
                    && all.get(0).length > 1
                    && all.stream().allMatch(row -> row.length == all.get(0).length);
            return isWhole ? Optional.of(new Table(List.of(all.get(0)), all.subList(1, all.size()))) : Optional.empty();
        } catch (IOException | UncheckedIOException damaged) {
            return Optional.empty();
        }
    }

    /** Is empty if the table has no such column. */
    String cell(String[] row, String column) {
        int at = header.indexOf(column);
        return at < 0 ? "" : SafeCsv.unguard(row[at]);
    }

    /** Returns whether a cell has changed. The names of accounts, clusters and partitions stay, even if they equal the NetID. */
    boolean erase(Eraser eraser) {
        boolean changed = false;
        for (String[] row : rows) {
            boolean isAccount = header.contains("sponsor-kind")
                    ? cell(row, "sponsor-kind").equals("account")
                    : eraser.traces().isOnlyAnAccount();
            Stream<String> columns = Stream.of(
                            eraser.isNetId(cell(row, "netid")) ? List.of("netid", "name") : List.<String>of(),
                            eraser.isNetId(cell(row, "reader")) ? List.of("reader") : List.<String>of(),
                            eraser.isNetId(cell(row, "sponsor")) && !isAccount ? List.of("sponsor") : List.<String>of())
                    .flatMap(List::stream);
            for (String column : columns.filter(header::contains).toList()) {
                row[header.indexOf(column)] = eraser.pseudonym();
                changed = true;
            }
        }
        return changed;
    }

    String text() {
        return Stream.concat(Stream.<String[]>of(header.toArray(String[]::new)), rows.stream())
                .map(row -> CSVFormat.RFC4180.format((Object[]) row) + "\r\n")
                .collect(Collectors.joining());
    }
}
