package org.corehours.sheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;

/**
 * A table that was typed by hand or saved from a spreadsheet. It may have any usual delimiter and encoding, and a title
 * above its header.
 *
 * @param unknownHeadings the columns that corehours does not read, which may be misspelt
 */
public record Sheet(List<Row> rows, List<String> unknownHeadings, char delimiter) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int LINES_SEARCHED = 50;
    private static final int MOST_MEGABYTES = 64;
    private static final int LONGEST_LINE = 20_000;

    /** The limit is the number of rows in a spreadsheet, because a spreadsheet may save its empty rows too. */
    private static final int MOST_LINES = 1 << 20;

    private static final Pattern EDGE_SPACE = Pattern.compile("^[\\s\\p{Z}\\u200b]+|[\\s\\p{Z}\\u200b]+$");
    private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern NO_CENTS = Pattern.compile("(?<=\\d)[.,]00?$");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern GROUPED = Pattern.compile("-?\\d{1,3}([,.' \\u00a0\\u202f])\\d{3}(\\1\\d{3})*");

    /** People and spreadsheets write these in a cell whose value is not known. None of them can be a name. */
    private static final Pattern NOT_KNOWN = Pattern.compile("(?i:#?n/a)|NaN|[-\\u2013\\u2014]");

    /** These can be names, so they mean "not known" only in place of a number. */
    private static final Pattern NUMBER_NOT_KNOWN = Pattern.compile("(?i)na|nan|null");

    /** The lower-case "sum" is left out, because it is a likely NetID. */
    private static final Pattern TOTAL = Pattern.compile(
            "(?:(?i:(?:grand |sub-?)?totals?|totale|totaal|gesamt(?:ergebnis|summe)?)|Sum|SUM|Summe) ?(?::[ \\d.,]*)?");

    private static final Pattern FIGURE = Pattern.compile("(?:[-+]?\\d[\\d.,'\\p{Z}]*(?:[eE][-+]?\\d+)?|=.+)");

    /** A row's cells by heading. */
    public record Row(Path file, long line, Map<String, String> cells) {

        public Optional<String> get(String heading) {
            return Optional.ofNullable(cells.get(heading)).filter(cell -> !cell.isEmpty());
        }

        /** Reads a cell that may be empty, or may say in a way such as {@code n/a} that its value is not known. */
        public Optional<String> optional(String heading) {
            return get(heading).filter(NOT_KNOWN.asMatchPredicate().negate());
        }

        /** Reads a {@link #number} in a column that is {@link #optional}. */
        public Optional<BigInteger> optionalNumber(String heading) {
            return optional(heading)
                    .filter(NUMBER_NOT_KNOWN.asMatchPredicate().negate())
                    .flatMap(cell -> number(heading));
        }

        public String required(String heading) {
            return get(heading).orElseThrow(() -> error("the " + heading + " is empty"));
        }

        /** Reads a whole number, which may also be written as {@code -1,200}, {@code 1200.0} or {@code 1.2E+3}. */
        public Optional<BigInteger> integer(String heading) {
            return get(heading).map(cell -> {
                try {
                    // A whole number has no decimals, so a mark before three digits can only group thousands.
                    String whole = NO_CENTS.matcher(cell).replaceFirst("");
                    BigDecimal number = new BigDecimal(
                            GROUPED.matcher(whole).matches()
                                    ? whole.replaceAll("[^-\\d]", "")
                                    : whole.replace(',', '.'));
                    if (Math.abs(number.scale()) > 30) {
                        throw new NumberFormatException();
                    }
                    return number.toBigIntegerExact();
                } catch (NumberFormatException | ArithmeticException e) {
                    throw error("the " + heading + " \"" + cell + "\" is not a whole number");
                }
            });
        }

        /** Reads an {@link #integer} that must not be negative. */
        public Optional<BigInteger> number(String heading) {
            Optional<BigInteger> number = integer(heading);
            if (number.filter(found -> found.signum() < 0).isPresent()) {
                throw error("the " + heading + " \"" + required(heading) + "\" is not a whole number of at least 0");
            }
            return number;
        }

        /** Reads a number that may have a fraction, and has only one meaning in its column. */
        public BigDecimal decimal(String heading, TypedNumber numbers) {
            try {
                return numbers.parse(required(heading));
            } catch (NumberFormatException e) {
                throw error("the " + heading + " \"" + required(heading) + "\" " + e.getMessage());
            }
        }

        /** Reads a date in any usual spelling that has only one meaning in its file. */
        public LocalDate date(String heading, TypedDate dates) {
            try {
                return dates.parse(required(heading));
            } catch (DateTimeException e) {
                throw error("the " + heading + " \"" + required(heading) + "\" " + e.getMessage());
            }
        }

        /** Reads a cell that may hold only one name. The name is put in ordinary lower-case letters, as Slurm stores it. */
        public Optional<String> slurmName(String heading) {
            return optional(heading).map(name -> {
                if (name.chars().anyMatch(c -> ",;|".indexOf(c) >= 0)) {
                    throw error("\"" + name + "\" is not one " + heading + "; give each a row of its own");
                }
                return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            });
        }

        public Failure error(String cause) {
            return Failure.badInput(file + ":" + line + ": " + cause);
        }

        public Failure contradicts(Row earlier, String what) {
            return error("contradicts line " + earlier.line + " about " + what);
        }
    }

    private record Header(int line, char delimiter, List<String> headings) {}

    /** Returns a parser that has learnt from these columns whether the day or the month comes first. */
    public TypedDate datesIn(String... headings) {
        return new TypedDate(cellsIn(headings));
    }

    /** Returns a parser that has learnt from this column whether a point or a comma starts a fraction. */
    public TypedNumber numbersIn(String heading) {
        return new TypedNumber(cellsIn(heading), delimiter);
    }

    private List<String> cellsIn(String... headings) {
        return rows.stream()
                .flatMap(row -> Stream.of(headings).flatMap(heading -> row.get(heading).stream()))
                .toList();
    }

    /**
     * Reads a file that has a header. {@code known} lists every heading that is read, and the file must have the first
     * of them.
     */
    public static Sheet read(Path file, List<String> known) {
        List<String> lines = lines(file);
        return parse(
                file,
                lines,
                known,
                findHeader(lines, known)
                        .orElseThrow(() -> Failure.badInput(file + ": "
                                + (lines.stream().allMatch(String::isBlank)
                                        ? "the file is empty; it needs"
                                        : "no line is")
                                + " a header with the column " + known.get(0) + " (the columns are "
                                + String.join(", ", known) + ")")));
    }

    /** Reads a file whose header is optional. Without a header, the columns are in the order of {@code known}. */
    public static Sheet readWithOrWithoutHeader(Path file, List<String> known) {
        List<String> lines = lines(file);
        char delimiter = DELIMITERS.stream()
                .filter(each -> lines.stream().anyMatch(line -> line.indexOf(each) >= 0))
                .findFirst()
                .orElse(',');
        return parse(file, lines, known, findHeader(lines, known).orElse(new Header(0, delimiter, known)));
    }

    private static List<String> lines(Path file) {
        String text = TypedFile.read(file, MOST_MEGABYTES, LONGEST_LINE);
        if (text.lines().count() > MOST_LINES) {
            throw Failure.badInput(file + ": the file is over the limit of " + MOST_LINES + " lines");
        }
        // macOS can store an accent as a character of its own.
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .replace("\u001a", "")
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
        String wanted = letters(cell);
        return known.stream()
                .filter(heading -> letters(heading).equals(wanted))
                .findFirst()
                .orElse(strip(cell));
    }

    public static String letters(String text) {
        return NOT_LETTERS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    private static String strip(String cell) {
        return cell.chars().allMatch(c -> c < 127)
                ? cell.strip()
                : EDGE_SPACE.matcher(cell).replaceAll("");
    }

    private static Sheet parse(Path file, List<String> lines, List<String> known, Header header) {
        known.stream()
                .filter(heading -> Collections.frequency(header.headings(), heading) > 1)
                .findFirst()
                .ifPresent(heading -> {
                    throw Failure.badInput(file + ":" + header.line() + ": there are two " + heading + " columns");
                });
        List<Row> rows = new ArrayList<>();
        long line = header.line() + 1L;
        try (CSVParser parser = CSVParser.parse(
                String.join("\n", lines.subList(header.line(), lines.size())), format(header.delimiter()))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream().map(Sheet::strip).toList();
                boolean repeatsHeader = cells.size() == header.headings().size()
                        && cells.get(header.headings().indexOf(known.get(0))).equalsIgnoreCase(known.get(0));
                if (!repeatsHeader && !isTotal(cells) && cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(row(file, line, lines.get((int) line - 1), header, cells));
                }
                line = header.line() + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Failure.badInput(file + ":" + line + ": a quotation mark is not closed, or text follows it");
        }
        return new Sheet(
                rows,
                header.headings().stream()
                        .filter(heading -> !heading.isEmpty() && !known.contains(heading))
                        .toList(),
                header.delimiter());
    }

    /** A row of totals has a label and then only figures. A person or an account named "total" has other text in its row. */
    private static boolean isTotal(List<String> cells) {
        List<String> filled = cells.stream()
                .filter(cell -> !cell.isEmpty() && !NOT_KNOWN.matcher(cell).matches())
                .toList();
        return !filled.isEmpty()
                && TOTAL.matcher(filled.get(0)).matches()
                && filled.stream().skip(1).allMatch(FIGURE.asMatchPredicate());
    }

    private static Row row(Path file, long line, String text, Header header, List<String> cells) {
        Row row = new Row(file, line, new HashMap<>());
        int columns = Math.min(cells.size(), header.headings().size());
        for (int i = 0; i < columns; i++) {
            row.cells().put(header.headings().get(i), cells.get(i));
        }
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

    /** Warns of each column that corehours does not read, because its heading may be misspelt. */
    public void warnOfUnknownHeadings(Path file, List<String> known, Warnings warnings) {
        unknownHeadings.forEach(heading -> warnings.add(
                file + ": the column \"" + heading + "\" is not used; the known ones are " + String.join(", ", known)));
    }
}
