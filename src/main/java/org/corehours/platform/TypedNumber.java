package org.corehours.platform;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Parses the numbers of one column, which may have a fraction after a point or a comma, grouped thousands, and the sign
 * of their unit.
 */
public final class TypedNumber {
    /** Accountants write a negative number in brackets or with the sign last, and word processors have their own sign. */
    private static final Pattern NEGATIVE = Pattern.compile("^(?:\\((.+)\\)|\\u2212(.+)|(.*\\d)-)$");

    private static final Pattern PADDED_FRACTION = Pattern.compile("-?[\\d.,'\\u2019 ]*[.,]\\d0");

    /** One way to write numbers. */
    private enum Notation {
        POINT('.', ','),
        COMMA(',', '.');

        private final char decimalMark;
        private final Pattern pattern;

        /** A number with an exponent never has grouped thousands. */
        Notation(char decimalMark, char groupMark) {
            this.decimalMark = decimalMark;
            this.pattern = Pattern.compile("(?=[-+]?[.,]?\\d)([-+]?(?:\\d*|(?!.*[eE])[1-9]\\d{0,2}([" + groupMark
                    + "'\\u2019 ])\\d{3}(?:\\2\\d{3})*+))((?:[" + decimalMark
                    + "]\\d*)?(?:[eE][-+]?\\d{1,2})?)");
        }

        Optional<BigDecimal> parse(String number) {
            Matcher parts = pattern.matcher(number);
            return parts.matches()
                    ? Optional.of(new BigDecimal(parts.group(1).replaceAll("[^-\\d]", "")
                            + parts.group(3).replace(decimalMark, '.')))
                    : Optional.empty();
        }
    }

    /** A number that fits only one notation, and so tells something about its column. */
    private record Example(String text, Notation notation, BigDecimal value) {}

    private final Unit unit;
    private final Notation usual;
    private final Set<Notation> shown;
    private final boolean showsThreeDecimals;
    private final boolean padsToFewerDecimals;

    /** Spreadsheets separate cells by semicolons in the countries that write a decimal comma. */
    TypedNumber(List<String> cells, char delimiter, Unit unit) {
        List<Example> examples = cells.stream()
                .flatMap(cell -> example(withLeadingMinus(Unit.Marked.of(cell).number())).stream())
                .toList();
        this.unit = unit;
        this.usual = delimiter == ';' ? Notation.COMMA : Notation.POINT;
        this.shown = examples.stream().map(Example::notation).collect(Collectors.toSet());
        this.showsThreeDecimals =
                examples.stream().anyMatch(each -> each.value().scale() == 3);
        this.padsToFewerDecimals = examples.stream().map(Example::text).anyMatch(PADDED_FRACTION.asMatchPredicate());
    }

    static String withLeadingMinus(String number) {
        return NEGATIVE.matcher(number).replaceFirst("-$1$2$3");
    }

    /** Returns what a number can mean, first with a decimal point and then with a decimal comma. */
    public static List<BigDecimal> meaningsOf(String number) {
        return Stream.of(Notation.values())
                .flatMap(notation -> notation.parse(number).stream())
                .distinct()
                .toList();
    }

    private static Optional<Example> example(String number) {
        List<Example> readings = Stream.of(Notation.values())
                .flatMap(notation -> notation.parse(number).map(value -> new Example(number, notation, value)).stream())
                .toList();
        return readings.size() == 1 ? Optional.of(readings.get(0)) : Optional.empty();
    }

    /** Parses a number, or throws a NumberFormatException whose message is written to follow the number in a sentence. */
    BigDecimal parse(String cell) {
        String number = withLeadingMinus(unit.removeFrom(cell));
        List<BigDecimal> meanings = meaningsOf(number);
        if (meanings.isEmpty()) {
            throw new NumberFormatException("is not a number");
        }
        if (meanings.size() == 1) {
            return meanings.get(0);
        }
        if (shown.size() == 1) {
            Notation notation = shown.iterator().next();
            if (number.indexOf(notation.decimalMark) < 0 || fitsAsFraction(number, notation)) {
                return notation.parse(number).orElseThrow();
            }
        } else if (number.endsWith("000")) {
            // Nobody types a fraction of three zeros, so "250.000" is 250000 in every country.
            return Collections.max(meanings, (one, other) -> one.abs().compareTo(other.abs()));
        } else if (shown.isEmpty() && number.indexOf(usual.decimalMark) < 0) {
            return usual.parse(number).orElseThrow();
        }
        throw new NumberFormatException("is ambiguous: the mark could group thousands or start a fraction; write it as "
                + number.replaceAll("[.,]", "") + " or as " + number + "0");
    }

    /**
     * Whether three digits after the column's decimal mark are a fraction. They may also be thousands that someone
     * typed in the other notation, as in "1,234" beside "1200,00". So nothing in the file may speak against a fraction.
     */
    private boolean fitsAsFraction(String number, Notation notation) {
        return !padsToFewerDecimals && (showsThreeDecimals || (notation == usual && !number.endsWith("0")));
    }
}
