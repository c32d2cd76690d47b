package org.corehours.usage;

import java.util.Locale;

/** The kinds of report. */
public enum ReportType {
    SPONSORS(Months.CALENDAR),
    USERS(Months.MID_MONTH),
    CENTRE(Months.CALENDAR);

    private final Months usualMonths;

    ReportType(Months usualMonths) {
        this.usualMonths = usualMonths;
    }

    /** Returns the months that this report uses unless the site has chosen others. */
    public Months usualMonths() {
        return usualMonths;
    }

    /** Whether this report is due at fixed times, and so can be late, early or skipped. */
    public boolean isScheduled() {
        return this != CENTRE;
    }

    /** Whether this report's readers are people in the directory. Other readers are known only by their addresses. */
    public boolean goesToPeople() {
        return this != CENTRE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
