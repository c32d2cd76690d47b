package org.corehours.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.lang3.CharUtils;

/**
 * Writes RFC 4180 lines in which a spreadsheet cannot take any text for a formula. A number stays a number, even if it
 * is negative. Control characters become question marks.
 */
public final class SafeCsv {
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private SafeCsv() {}

    /** Writes a whole file: the header, and then a line for each row. */
    public static String table(List<String> header, Stream<? extends List<?>> rows) {
        return rows.map(SafeCsv::line).collect(Collectors.joining("", line(header), ""));
    }

    public static String line(List<?> cells) {
        StringBuilder line = new StringBuilder(16 * cells.size());
        try {
            boolean first = true;
            for (Object cell : cells) {
                String text = cell.toString();
                if (isPlain(text)) {
                    line.append(first ? "" : ",").append(text);
                } else {
                    CSVFormat.RFC4180.print(
                            cell instanceof Number ? cell : guard(Controls.toQuestionMarks(text)), line, first);
                }
                first = false;
            }
            CSVFormat.RFC4180.println(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }

    /** Most cells need neither quotes nor a guard, and the library takes long to find that out. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) <= '"' || text.charAt(i) == ',' || text.charAt(i) > '~') {
                return false;
            }
        }
        return !text.isEmpty() && CharUtils.isAsciiAlphanumeric(text.charAt(0));
    }

    private static String guard(String cell) {
        return isFormula(cell) ? "'" + cell : cell;
    }

    /** Returns a cell's original text, without the apostrophe that kept it from being taken for a formula. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && isFormula(cell.substring(1)) ? cell.substring(1) : cell;
    }

    private static boolean isFormula(String cell) {
        String start = cell.startsWith(" ") ? cell.stripLeading() : cell;
        return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 && !cell.equals("--");
    }
}
