package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.HOURS;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Map;
import java.util.function.Function;
import org.corehours.platform.Phrases;
import org.corehours.usage.Period;

/** Writes hours, months, periods and cluster names in the same way for all views of the centre's report. */
final class Wording {
    private Wording() {}

    static String hours(long seconds) {
        return HOURS.hundredthsBelow1(seconds);
    }

    static String month(CentreMonth month) {
        return DATES.month(month.month());
    }

    /** Returns the footnote signs: an asterisk for an incomplete figure, and a dagger for one from the history. */
    static String marks(boolean whole, boolean fromHistory) {
        return (whole ? "" : "*") + (fromHistory ? "†" : "");
    }

    static String marks(CentreMonth month) {
        return month.isOnRecord() ? marks(month.coversAllDays(), month.isFromHistory()) : "";
    }

    /** Names a period by its months if it consists of whole months, and otherwise by its first and last day. */
    static String period(Period days, Phrases phrases) {
        boolean wholeMonths =
                days.first().getDayOfMonth() == 1 && days.dayAfter().getDayOfMonth() == 1;
        Function<LocalDate, String> format = wholeMonths ? day -> DATES.longMonth(YearMonth.from(day)) : DATES::day;
        String first = format.apply(days.first());
        String last = format.apply(days.last());
        return first.equals(last) ? first : phrases.get("centre.period", Map.of("first", first, "last", last));
    }

    /** An export need not name its cluster. */
    static String cluster(String name, Phrases phrases) {
        return name.isEmpty() ? phrases.get("centre.unnamed-cluster") : name;
    }
}
