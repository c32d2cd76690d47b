package org.corehours.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Reads a CSV file that corehours wrote itself. It is read strictly, because a spreadsheet may have lost digits in it. */
public final class StoredCsv {
    private StoredCsv() {}

    public static List<Sheet.Row> rows(Path file, byte[] bytes) {
        try (CSVParser parser = CSVParser.parse(
                new String(bytes, UTF_8),
                CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream()
                    .map(record -> new Sheet.Row(file, record.getRecordNumber() + 1, record.toMap()))
                    .toList();
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw Failure.badInput(file + " is not as corehours wrote it", e);
        }
    }

    /** Refuses a file that was cut short, or whose header does not begin with these columns. */
    public static List<Sheet.Row> rows(Path file, byte[] bytes, List<String> firstColumns) {
        String text = new String(bytes, UTF_8);
        if (!text.startsWith(String.join(",", firstColumns)) || !text.endsWith("\n")) {
            throw Failure.badInput(file + ": its header or its last line is not as corehours wrote it");
        }
        return rows(file, bytes);
    }

    /** Returns a cell that must have the form in which corehours writes its numbers. */
    public static String digits(Sheet.Row row, String heading, Pattern form) {
        String cell = row.required(heading);
        if (!form.matcher(cell).matches()) {
            throw row.error("the " + heading + " \"" + cell + "\" is not as corehours wrote it, in plain digits");
        }
        return cell;
    }

    /** The text of a cell as it was before it was made safe for spreadsheets. */
    public static String text(Sheet.Row row, String heading) {
        return SafeCsv.unguard(row.get(heading).orElse("")).intern();
    }

    public static UsageKey key(Sheet.Row row) {
        return new UsageKey(
                text(row, "cluster"), text(row, "partition"), NetId.of(text(row, "netid")), text(row, "account"));
    }
}
