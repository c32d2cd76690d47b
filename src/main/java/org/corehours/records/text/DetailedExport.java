package org.corehours.records.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Scanner;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * An export that also has names, exit codes and requests. sacct escapes nothing, so a name could look like another
 * record. sacct is therefore given a random delimiter, which no name can hold, and each name is then rewritten in
 * hexadecimal digits before anything else reads the file.
 */
public final class DetailedExport {
    private static final String NAME = "JobName";
    private static final List<String> MORE_FIELDS =
            List.of(NAME, "UID", "ExitCode", "DerivedExitCode", "Reason", "ReqTRES");

    private final String delimiter = UUID.randomUUID().toString().replace("-", "");
    private final List<String> fields;

    public DetailedExport(List<String> optionalFields) {
        this.fields = LiveExport.fieldsWith(
                Stream.concat(optionalFields.stream(), MORE_FIELDS.stream()).toList());
    }

    /** Returns the arguments that make sacct print this export. */
    public List<String> arguments() {
        return List.of("--delimiter=" + delimiter, "-o", String.join(",", fields));
    }

    /** Copies sacct's output with {@code |} as its delimiter, and with the names made harmless. */
    public void rewrite(Path printed, OutputStream out) throws IOException {
        // ISO 8859-1 keeps every byte as it is. A record's last field and the next one's first are one piece.
        try (Scanner pieces = new Scanner(printed, ISO_8859_1).useDelimiter(delimiter)) {
            int namePosition = fields.indexOf(NAME);
            for (long count = 0; pieces.hasNext(); count++) {
                String piece = pieces.next();
                if (count % (fields.size() - 1) == namePosition) {
                    piece = count == namePosition
                            ? Column.JOB_NAME_IN_HEX.heading()
                            : HexFormat.of().formatHex(piece.getBytes(ISO_8859_1));
                }
                out.write(((count == 0 ? "" : "|") + piece).getBytes(ISO_8859_1));
            }
            if (pieces.ioException() != null) {
                throw pieces.ioException();
            }
        }
    }

    /** Reverses the rewriting of one name. A damaged name is returned as it is. */
    static String nameFrom(String digits) {
        try {
            return new String(HexFormat.of().parseHex(digits), UTF_8);
        } catch (IllegalArgumentException e) {
            return digits;
        }
    }
}
