package org.corehours.platform;

import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses a name or an id that a spreadsheet has written with an exponent, such as 1E+11. Its last digits are lost, so
 * different names would become one. A heading has the same meaning in every hand-typed file.
 */
final class Identifiers {
    private static final Set<String> NAMES =
            Set.of("account", "cluster", "fileset", "filesystem", "fund", "netid", "qos", "sponsor");

    /** These have no leading zeros to lose, so they can be read if all their digits stand before the exponent. */
    private static final Set<String> NUMBERS = Set.of("job", "uid");

    private static final Pattern WITH_EXPONENT = Pattern.compile("\\d(?:[.,]\\d+)?[eE]\\+\\d{1,3}");

    private Identifiers() {}

    static void requireIntact(Sheet.Row row, String heading, String cell) {
        if ((NAMES.contains(heading) && hasExponent(cell)) || (NUMBERS.contains(heading) && lacksDigits(cell))) {
            throw row.error("the " + heading + " \"" + cell
                    + "\" is a number that a spreadsheet has rounded; format the column as text, and type it again");
        }
    }

    private static boolean hasExponent(String cell) {
        return WITH_EXPONENT.matcher(cell).matches();
    }

    private static boolean lacksDigits(String cell) {
        return hasExponent(cell) && new BigDecimal(cell.replace(',', '.')).scale() < 0;
    }
}
