package org.corehours.platform;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table that was typed by hand or saved from a spreadsheet. It may have any usual delimiter and encoding, and a title
 * above its header.
 *
 * @param unknownHeadings the columns that corehours does not read, which may be misspelt
 */
public record Sheet(List<Row> rows, List<String> unknownHeadings, char delimiter) {
    private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern NO_CENTS = Pattern.compile("(?<=\\d)[.,]00?$");
    private static final Pattern GROUPED = Pattern.compile("-?\\d{1,3}([,.' \\u00a0\\u202f])\\d{3}(\\1\\d{3})*");

    /** People and spreadsheets write these in a cell whose value is not known. None of them can be a name. */
    static final Pattern NOT_KNOWN = Pattern.compile("(?i:#?n/a)|NaN|[-\\u2013\\u2014]");

    /** These can be names, so they mean "not known" only in place of a number. */
    private static final Pattern NUMBER_NOT_KNOWN = Pattern.compile("(?i)na|nan|null");

    /** The limits of a file. They let a command read all files at their limits in a heap of 400 MB. */
    public enum Size {
        /** For a file that may have a row for each person of a university. */
        LARGE(16, 200_000),
        /** For a file about accounts. Its rows cost more, because each may become lines of a bill or a report. */
        SMALL(4, 50_000);

        final int mostMegabytes;
        final int mostRows;

        Size(int mostMegabytes, int mostRows) {
            this.mostMegabytes = mostMegabytes;
            this.mostRows = mostRows;
        }
    }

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
        Optional<BigInteger> integer(String heading) {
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
            return parsed(heading, numbers::parse);
        }

        /** Reads a date in any usual spelling that has only one meaning in its file. */
        public LocalDate date(String heading, TypedDate dates) {
            return parsed(heading, dates::parse);
        }

        /** Reads a month with one of the methods of {@link TypedMonth}. */
        public YearMonth month(String heading, Function<String, YearMonth> parser) {
            return parsed(heading, parser);
        }

        private <T> T parsed(String heading, Function<String, T> parser) {
            try {
                return parser.apply(required(heading));
            } catch (NumberFormatException | DateTimeException e) {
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

    /** Returns a parser that has learnt from these columns whether the day or the month comes first. */
    public TypedDate datesIn(String... headings) {
        return TypedDate.ofDays(cellsIn(headings));
    }

    /** Returns a parser for columns that hold months, which may be written as dates. */
    public TypedMonth monthsIn(String... headings) {
        return new TypedMonth(cellsIn(headings));
    }

    /** Returns a parser that has learnt from this column whether a point or a comma starts a fraction. */
    public TypedNumber numbersIn(String heading, Unit unit) {
        return new TypedNumber(cellsIn(heading), delimiter, unit);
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
        return read(file, known, Size.LARGE);
    }

    public static Sheet read(Path file, List<String> known, Size size) {
        return SheetParser.read(file, known, size);
    }

    /** Reads a file whose header is optional. Without a header, the columns are in the order of {@code known}. */
    public static Sheet readWithOrWithoutHeader(Path file, List<String> known) {
        return SheetParser.readWithOrWithoutHeader(file, known, Size.LARGE);
    }

    public static String letters(String text) {
        return NOT_LETTERS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Warns of each column that corehours does not read, because its heading may be misspelt. */
    public void warnOfUnknownHeadings(Path file, List<String> known, Warnings warnings) {
        unknownHeadings.forEach(heading -> warnings.add(
                file + ": the column \"" + heading + "\" is not used; the known ones are " + String.join(", ", known)));
    }
}
