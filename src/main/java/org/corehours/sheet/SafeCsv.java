package org.corehours.sheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.corehours.text.Controls;

/**
 * Writes RFC 4180 lines in which a spreadsheet cannot take any text for a formula. A number stays a number, even if it
 * is negative. Control characters become question marks.
 */
public final class SafeCsv {
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private SafeCsv() {}

    public static String line(List<?> cells) {
        StringBuilder line = new StringBuilder();
        try {
            CSVFormat.RFC4180.printRecord(
                    line,
                    cells.stream()
                            .map(cell ->
                                    cell instanceof Number ? cell : guard(Controls.toQuestionMarks(cell.toString())))
                            .toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }

        return line.toString();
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
