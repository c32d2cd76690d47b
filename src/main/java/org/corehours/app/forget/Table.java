package org.corehours.app.forget;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.people.Eraser;
import org.corehours.platform.SafeCsv;

/** The text of a stored CSV file. Its rows are read one at a time, because a day can have very many runs. */
record Table(String text) {
    /** One row, whose cells can be changed. */
    record Row(List<String> header, List<String> cells) {
        /** Is empty if the table has no such column. */
        String get(String column) {
            int at = header.indexOf(column);
            return at < 0 ? "" : SafeCsv.unguard(cells.get(at));
        }

        private void set(String column, String value) {
            if (header.contains(column)) {
                cells.set(header.indexOf(column), value);
            }
        }
    }

    /** Returns false if the text is cut short, or has another form than corehours writes. */
    boolean forEach(Consumer<Row> action) {
        try (CSVParser parser =
                CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())) {
            List<String> header = parser.getHeaderNames();
            for (CSVRecord record : parser) {
                if (!record.isConsistent()) {
                    return false;
                }
                action.accept(new Row(header, Arrays.asList(record.values())));
            }
            return header.size() > 1 && text.endsWith("\n");
        } catch (IOException | UncheckedIOException | IllegalArgumentException damaged) {
            return false;
        }
    }

    /** The names of accounts, clusters and partitions stay, even if they equal the NetID. A damaged table is treated as free text. */
    String erase(Eraser eraser) {
        StringBuilder fresh = new StringBuilder(text.substring(0, text.indexOf('\n') + 1));
        LongAdder changed = new LongAdder();
        boolean isWhole = forEach(row -> {
            changed.add(erase(row, eraser) ? 1 : 0);
            try {
                CSVFormat.RFC4180.printRecord(fresh, row.cells.toArray());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        if (!isWhole) {
            return eraser.inText(text);
        }
        return changed.sum() == 0 ? text : fresh.toString();
    }

    private static boolean erase(Row row, Eraser eraser) {
        boolean sponsorIsAccount = row.header.contains("sponsor-kind")
                ? row.get("sponsor-kind").equals("account")
                : eraser.traces().isOnlyAnAccount();
        List<String> theirs = (sponsorIsAccount
                        ? Stream.of("netid", "reader")
                        : Stream.of("netid", "reader", "sponsor"))
                .filter(column -> eraser.isNetId(row.get(column)))
                .toList();
        theirs.forEach(column -> row.set(column, eraser.pseudonym()));
        if (theirs.contains("netid")) {
            row.set("name", eraser.pseudonym());
        }
        return !theirs.isEmpty();
    }
}
