package org.corehours.records.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Parses a record with quoted fields, as pandas or a spreadsheet writes it. */
final class QuotedFields {
    private QuotedFields() {}

    /**
     * The result is empty if the text is not one well-formed CSV record, such as when an unquoted job name holds a
     * quote.
     */
    static Optional<Fields> parse(String text, Layout layout) {
        if (!layout.isQuoted() || text.indexOf('"') < 0) {
            return Optional.empty();
        }
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(layout.delimiter())
                .setIgnoreSurroundingSpaces(!layout.delimiter().isBlank())
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? Optional.of(Fields.of(records.get(0).toList())) : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }
}
