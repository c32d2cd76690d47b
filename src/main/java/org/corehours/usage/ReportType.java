package org.corehours.usage;

import java.time.LocalDate;
import java.util.Locale;

/** The two monthly mailings, which go out half a month apart. */
public enum ReportType {
    SPONSORS(1),
    USERS(15);

    private final int firstDay;

    ReportType(int firstDay) {
        this.firstDay = firstDay;
    }

    /** The first day of the reporting month that holds this day. */
    public LocalDate monthStart(LocalDate day) {
        LocalDate start = day.withDayOfMonth(firstDay);
        return start.isAfter(day) ? start.minusMonths(1) : start;
    }

    /** The latest whole reporting months that are over. */
    public Period period(int months, LocalDate today) {
        LocalDate end = monthStart(today);
        return new Period(end.minusMonths(months), end.minusDays(1));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
