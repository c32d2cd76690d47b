package org.corehours.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.platform.Sheet.Row;
import org.corehours.platform.Sheet.Size;

/** Finds the header and the delimiter of a hand-typed file, and cuts its lines into cells. */
final class SheetParser {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int LINES_SEARCHED = 50;
    private static final int LONGEST_LINE = 20_000;

    /** The limit is the number of rows in a spreadsheet, because a spreadsheet may save its empty rows too. */
    private static final int MOST_LINES = 1 << 20;

    private static final Pattern EDGE_SPACE = Pattern.compile("^[\\s\\p{Z}\\u200b]+|[\\s\\p{Z}\\u200b]+$");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

    /** The lower-case "sum" is left out, because it is a likely NetID. */
    private static final Pattern TOTAL = Pattern.compile(
            "(?:(?i:(?:grand |sub-?)?totals?|totale|totaal|gesamt(?:ergebnis|summe)?)|Sum|SUM|Summe) ?(?::[ \\d.,]*)?");

    private static final Pattern FIGURE = Pattern.compile("[-+]?\\d[\\d.,'\\p{Z}]*(?:[eE][-+]?\\d+|%)?");

    private record Header(int line, char delimiter, List<String> headings) {}

    private SheetParser() {}

    static Sheet read(Path file, List<String> known, Size size) {
        List<String> lines = lines(file, size);
        return parse(
                file,
                lines,
                known,
                size,
                findHeader(lines, known)
                        .orElseThrow(() -> Failure.badInput(file + ": "
                                + (lines.stream().allMatch(String::isBlank)
                                        ? "the file is empty; it needs"
                                        : "no line is")
                                + " a header with the column " + known.get(0) + " (the columns are "
                                + String.join(", ", known) + ")")));
    }

    static Sheet readWithOrWithoutHeader(Path file, List<String> known, Size size) {
        List<String> lines = lines(file, size);
        char delimiter = DELIMITERS.stream()
                .filter(each -> lines.stream().anyMatch(line -> line.indexOf(each) >= 0))
                .findFirst()
                .orElse(',');
        return parse(file, lines, known, size, findHeader(lines, known).orElse(new Header(0, delimiter, known)));
    }

    private static List<String> lines(Path file, Size size) {
        String text = TypedFile.read(file, size.mostMegabytes, LONGEST_LINE);
        if (text.lines().count() > MOST_LINES) {
            throw Failure.badInput(file + ": the file is over the limit of " + MOST_LINES + " lines");
        }
        // macOS can store an accent as a character of its own.
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .replace("\u001a", "")
                .replace('\u00a0', ' ')
                .lines()
                .toList();
    }

    /**
     * Finds the line and delimiter that give the most known headings, so that a title which contains one heading is not
     * taken for the header.
     */
    private static Optional<Header> findHeader(List<String> lines, List<String> known) {
        List<Header> candidates = new ArrayList<>();
        for (int line = 0; line < Math.min(LINES_SEARCHED, lines.size()); line++) {
            for (char delimiter : DELIMITERS) {
                candidates.add(new Header(
                        line + 1,
                        delimiter,
                        cells(lines.get(line), delimiter).stream()
                                .map(cell -> heading(cell, known))
                                .toList()));
            }
        }
        return candidates.stream()
                .filter(header -> header.headings().contains(known.get(0)))
                .min(Comparator.comparingLong(header ->
                        -header.headings().stream().filter(known::contains).count()));
    }

    private static List<String> cells(String line, char delimiter) {
        try (CSVParser parser = CSVParser.parse(line, format(delimiter))) {
            return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(delimiter != '\t')
                .get();
    }

    private static String heading(String cell, List<String> known) {
        String wanted = Sheet.letters(cell);
        return known.stream()
                .filter(heading -> Sheet.letters(heading).equals(wanted))
                .findFirst()
                .orElse(strip(cell));
    }

    private static String strip(String cell) {
        return cell.chars().allMatch(c -> c < 127)
                ? cell.strip()
                : EDGE_SPACE.matcher(cell).replaceAll("");
    }

    private static Sheet parse(Path file, List<String> lines, List<String> known, Size size, Header header) {
        known.stream()
                .filter(heading -> Collections.frequency(header.headings(), heading) > 1)
                .findFirst()
                .ifPresent(heading -> {
                    throw Failure.badInput(file + ":" + header.line() + ": there are two " + heading + " columns");
                });
        List<Row> rows = new ArrayList<>();
        // Many cells repeat, and one copy of each saves memory.
        Map<String, String> texts = new HashMap<>();
        long line = header.line() + 1L;
        try (CSVParser parser = CSVParser.parse(
                String.join("\n", lines.subList(header.line(), lines.size())), format(header.delimiter()))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> texts.computeIfAbsent(strip(cell), text -> text))
                        .toList();
                boolean repeatsHeader = cells.size() == header.headings().size()
                        && cells.get(header.headings().indexOf(known.get(0))).equalsIgnoreCase(known.get(0));
                if (!repeatsHeader && holdsData(cells) && !isTotal(cells)) {
                    rows.add(row(file, line, lines.get((int) line - 1), header, cells, known));
                }
                if (rows.size() > size.mostRows) {
                    throw Failure.badInput(
                            file + ":" + line + ": the file is over the limit of " + size.mostRows + " rows");
                }
                line = header.line() + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Failure.badInput(file + ":" + line + ": a quotation mark is not closed, or text follows it");
        }
        List<String> unknown = header.headings().stream()
                .filter(heading -> !heading.isEmpty() && !known.contains(heading))
                .toList();
        for (String lacking : known.stream()
                .filter(heading -> !header.headings().contains(heading))
                .toList()) {
            unknown.stream()
                    .filter(heading -> Misspelling.isOf(heading, lacking))
                    .findFirst()
                    .ifPresent(heading -> {
                        throw Failure.badInput(
                                file + ":" + header.line() + ": the column \"" + heading + "\" looks like a misspelt \""
                                        + lacking + "\"; correct it, or give it another name if it is something else");
                    });
        }
        return new Sheet(rows, unknown, header.delimiter());
    }

    /** A row without a letter or a digit is empty, or is a ruled line, or has only the signs of units. */
    private static boolean holdsData(List<String> cells) {
        return cells.stream().anyMatch(cell -> cell.codePoints().anyMatch(Character::isLetterOrDigit));
    }

    /** A row of totals has a label and then only figures. A person or an account named "total" has other text in its row. */
    private static boolean isTotal(List<String> cells) {
        List<String> filled = cells.stream()
                .filter(cell ->
                        !cell.isEmpty() && !Sheet.NOT_KNOWN.matcher(cell).matches())
                .toList();
        return !filled.isEmpty()
                && TOTAL.matcher(filled.get(0)).matches()
                && filled.stream().skip(1).allMatch(SheetParser::isFigure);
    }

    private static boolean isFigure(String cell) {
        Unit.Marked marked = Unit.Marked.of(cell);
        return cell.startsWith("=")
                || (FIGURE.matcher(TypedNumber.withLeadingMinus(marked.number()))
                                .matches()
                        && marked.isPlainOrMoney());
    }

    /** To save memory, a row keeps only the filled cells of the known columns. */
    private static Row row(Path file, long line, String text, Header header, List<String> cells, List<String> known) {
        Map<String, String> kept = new LinkedHashMap<>();
        int columns = Math.min(cells.size(), header.headings().size());
        for (int i = 0; i < columns; i++) {
            if (!cells.get(i).isEmpty() && known.contains(header.headings().get(i))) {
                kept.put(header.headings().get(i), cells.get(i));
            }
        }
        Row row = new Row(file, line, Map.copyOf(kept));
        List<String> surplus = cells.subList(columns, cells.size());
        if (surplus.stream().anyMatch(cell -> !cell.isEmpty())
                || (!surplus.isEmpty() && !cells.get(columns - 1).isEmpty() && splitsAName(text, header))) {
            throw row.error("there are more cells than columns; put quotes around a value that holds \""
                    + header.delimiter() + "\"");
        }
        if (cells.size() == 1
                && header.headings().size() > 1
                && DELIMITERS.stream().anyMatch(other -> text.indexOf(other) >= 0)) {
            throw row.error("the cells are not separated by \"" + header.delimiter() + "\" as in the header");
        }
        kept.forEach((heading, cell) -> Identifiers.requireIntact(row, heading, cell));
        return row;
    }

    /**
     * Whether an unquoted value contains the delimiter. In {@code ada,Byron, Ada,grace,} the space shows that the
     * surplus comma is the one inside the name, and not the last one.
     */
    private static boolean splitsAName(String text, Header header) {
        String bare = QUOTED.matcher(text).replaceAll("x");
        int first = bare.indexOf(header.delimiter());
        return !bare.startsWith(" ", first + 1) && bare.stripTrailing().contains(header.delimiter() + " ");
    }
}
