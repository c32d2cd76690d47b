package org.corehours.centre;

import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.text.Numbers;
import org.corehours.usage.Period;
import org.corehours.usage.Rounding;

/** How the page writes hours, changes and names. */
final class Wording {
    static final double HOUR = 3600;

    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.US);
    private static final DateTimeFormatter FULL_MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US);

    private Wording() {}

    /** A small amount keeps its fraction, so that something is never shown as 0. */
    static String hours(long seconds) {
        if (seconds > 0 && seconds < HOUR / 100) {
            return "under 0.01";
        }
        return seconds < HOUR ? Numbers.plain((double) seconds / HOUR) : Numbers.grouped(Rounding.hours(seconds));
    }

    /** {@code +12%}; empty where there was nothing to grow from. */
    static String change(long before, long now) {
        if (before == 0) {
            return "";
        }
        long percent = (long) Math.rint(100 * (double) (now - before) / (double) before);
        return (percent > 0 ? "+" : percent < 0 ? "-" : "") + Numbers.grouped(Math.abs(percent)) + "%";
    }

    static String month(CentreMonth month) {
        return MONTH.format(month.month());
    }

    /** The signs that the notes explain. */
    static String marks(boolean whole, boolean fromHistory) {
        return (whole ? "" : "*") + (fromHistory ? "†" : "");
    }

    static String marks(CentreMonth month) {
        return month.isOnRecord() ? marks(month.isWhole() && !month.isCut(), month.isFromHistory()) : "";
    }

    /** By its months, where it is made of whole ones. */
    static String period(Period days) {
        if (days.first().getDayOfMonth() != 1 || days.dayAfter().getDayOfMonth() != 1) {
            return days.length() == 1
                    ? Period.inProse(days.first())
                    : Period.inProse(days.first()) + " to " + Period.inProse(days.last());
        }
        return Stream.of(days.first(), days.last())
                .map(FULL_MONTH::format)
                .distinct()
                .collect(Collectors.joining(" to "));
    }

    /** An export need not name its cluster. */
    static String cluster(String name) {
        return name.isEmpty() ? "(unnamed)" : name;
    }
}
