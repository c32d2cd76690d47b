package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The ways in which spreadsheets and editors save a table whose first row is its header. */
public enum Saved {
    COMMAS,
    SEMICOLONS,
    TABS,
    ALL_QUOTED,
    BYTE_ORDER_MARK,
    UNICODE_TEXT,
    UTF_16_BIG_ENDIAN,
    WINDOWS_1252,
    SEPARATE_ACCENTS,
    OLD_MAC,
    TITLE_ROWS,
    SEPARATOR_HINT,
    BLANK_ROWS,
    EMPTY_COLUMNS,
    SPACES,
    UPPER_CASE_HEADINGS,
    NO_LAST_LINE_BREAK;

    public byte[] bytes(List<List<String>> table) {
        String commas = text(table, ",");
        String semicolons = text(table, ";");
        String padding = ";".repeat(table.get(0).size() - 1);
        return switch (this) {
            case COMMAS -> utf8(commas);
            case SEMICOLONS -> utf8(semicolons);
            case TABS -> utf8(text(table, "\t"));
            case ALL_QUOTED -> utf8(text(table, ",", Saved::quoted));
            case BYTE_ORDER_MARK -> utf8("\ufeff" + commas);
            case UNICODE_TEXT -> ("\ufeff" + text(table, "\t")).getBytes(UTF_16LE);
            case UTF_16_BIG_ENDIAN -> ("\ufeff" + commas).getBytes(UTF_16BE);
            case WINDOWS_1252 -> semicolons.getBytes(Charset.forName("windows-1252"));
            case SEPARATE_ACCENTS -> utf8(Normalizer.normalize(commas, Normalizer.Form.NFD));
            case OLD_MAC -> utf8(commas.replace("\r\n", "\r"));
            case TITLE_ROWS -> utf8("NetID and User list, 2026" + padding + "\r\n" + padding + "\r\n" + semicolons);
            case SEPARATOR_HINT -> utf8("sep=;\r\n" + semicolons);
            case BLANK_ROWS -> utf8(semicolons.replace("\r\n", "\r\n" + padding + "\r\n\r\n"));
            case EMPTY_COLUMNS -> utf8(commas.lines().collect(Collectors.joining(",,\r\n,", ",", ",,\r\n")));
            case SPACES -> utf8(text(table, ";", cell -> cell.contains(";") ? quoted(cell) : " " + cell + " "));
            case UPPER_CASE_HEADINGS -> {
                List<List<String>> upper = new ArrayList<>(table);
                upper.set(
                        0,
                        table.get(0).stream()
                                .map(cell -> cell.toUpperCase(Locale.ROOT))
                                .toList());
                yield utf8(text(upper, ","));
            }
            case NO_LAST_LINE_BREAK -> utf8(commas.stripTrailing());
        };
    }

    /** Lines of cells with {@code |} between them. */
    public static List<List<String>> table(String text) {
        return text.lines().map(line -> List.of(line.split("\\|", -1))).toList();
    }

    private static String text(List<List<String>> table, String delimiter) {
        return text(table, delimiter, cell -> cell.contains(delimiter) || cell.contains("\"") ? quoted(cell) : cell);
    }

    private static String text(List<List<String>> table, String delimiter, UnaryOperator<String> cell) {
        return table.stream()
                .map(row -> row.stream().map(cell).collect(Collectors.joining(delimiter, "", "\r\n")))
                .collect(Collectors.joining());
    }

    private static String quoted(String cell) {
        return '"' + cell.replace("\"", "\"\"") + '"';
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
