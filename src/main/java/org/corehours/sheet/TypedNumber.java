package org.corehours.sheet;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the numbers of one column, which may have a fraction after a point or a comma, and grouped thousands. */
public final class TypedNumber {
    /** Accountants write a negative number in brackets or with the sign last, and word processors have their own sign. */
    private static final Pattern NEGATIVE = Pattern.compile("^(?:\\((.+)\\)|\\u2212(.+)|(.+)-)$");

    /** One way to write numbers. */
    private enum Notation {
        POINT('.', ','),
        COMMA(',', '.');

        private final char decimalMark;
        private final Pattern pattern;

        Notation(char decimalMark, char groupMark) {
            this.decimalMark = decimalMark;
            this.pattern = Pattern.compile("(?=[-+]?[.,]?\\d)([-+]?(?:\\d*|[1-9]\\d{0,2}([" + groupMark
                    + "'\\u2019 ])\\d{3}(?:\\2\\d{3})*))((?:[" + decimalMark
                    + "]\\d*)?(?:[eE][-+]?\\d{1,2})?)");
        }

        /** Normalising turns no-break spaces and full-width digits into ordinary ones. */
        Optional<BigDecimal> parse(String cell) {
            Matcher parts = pattern.matcher(NEGATIVE.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
                    .replaceFirst("-$1$2$3"));
            return parts.matches()
                    ? Optional.of(new BigDecimal(parts.group(1).replaceAll("[^-\\d]", "")
                            + parts.group(3).replace(decimalMark, '.')))
                    : Optional.empty();
        }
    }

    private final Set<Notation> shown;
    private final boolean showsThreeDecimals;
    private final Notation usual;

    /** Spreadsheets separate cells by semicolons in the countries that write a decimal comma. */
    TypedNumber(List<String> cells, char delimiter) {
        this.shown = cells.stream()
                .map(TypedNumber::notationsOf)
                .filter(notations -> notations.size() == 1)
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        this.showsThreeDecimals = cells.stream()
                .filter(cell -> notationsOf(cell).size() == 1)
                .anyMatch(cell ->
                        notationsOf(cell).get(0).parse(cell).orElseThrow().scale() == 3);
        this.usual = delimiter == ';' ? Notation.COMMA : Notation.POINT;
    }

    private static List<Notation> notationsOf(String cell) {
        return Stream.of(Notation.values())
                .filter(notation -> notation.parse(cell).isPresent())
                .toList();
    }

    /** Parses a number, or throws a NumberFormatException whose message is written to follow the number in a sentence. */
    BigDecimal parse(String cell) {
        List<BigDecimal> meanings = Stream.of(Notation.values())
                .flatMap(notation -> notation.parse(cell).stream())
                .distinct()
                .toList();
        if (meanings.isEmpty()) {
            throw new NumberFormatException("is not a number");
        }
        if (meanings.size() == 1) {
            return meanings.get(0);
        }
        if (shown.size() == 1) {
            BigDecimal meaning = shown.iterator().next().parse(cell).orElseThrow();
            // A fraction ends in a zero only in a column of fixed width. Elsewhere, "250,000" beside "1200,00" may
            // well have been typed in the other notation.
            if (meaning.scale() > 0 && cell.endsWith("0") && !showsThreeDecimals) {
                throw ambiguous(cell);
            }
            return meaning;
        }
        // Nobody types a fraction of three zeros, so "250.000" is 250000 in every country.
        if (cell.endsWith("000")) {
            return Collections.max(meanings);
        }
        if (cell.indexOf(usual.decimalMark) < 0) {
            return usual.parse(cell).orElseThrow();
        }
        throw ambiguous(cell);
    }

    private static NumberFormatException ambiguous(String cell) {
        return new NumberFormatException(
                "is ambiguous: the mark could group thousands or start a fraction; write it as "
                        + cell.replaceAll("[.,]", "") + " or as " + cell + "0");
    }
}
