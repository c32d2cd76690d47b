package org.corehours.bills;

import java.text.Normalizer;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.sheet.Sheet;
import org.corehours.sheet.TypedDate;
import org.corehours.usage.Period;

/** Reads a cell that names a month, either as {@code 2026-11} or by one of its days, as spreadsheets store a month. */
final class TypedMonth {
    private static final Pattern MONTH = Pattern.compile("(\\d{4})[-/.](0?[1-9]|1[0-2])");

    private TypedMonth() {}

    /** The whole month, or the one day, that the cell names. */
    static Period days(Sheet.Row row, String heading, TypedDate dates) {
        Matcher month = MONTH.matcher(Normalizer.normalize(row.required(heading), Normalizer.Form.NFKC));
        if (month.matches()) {
            return Period.monthFrom(
                    LocalDate.of(Integer.parseInt(month.group(1)), Integer.parseInt(month.group(2)), 1));
        }
        LocalDate day = row.date(heading, dates);
        return new Period(day, day);
    }
}
