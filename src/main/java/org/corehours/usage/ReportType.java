package org.corehours.usage;

import java.util.List;
import java.util.Locale;

/** The kinds of mailing. */
public enum ReportType {
    SPONSORS(Months.CALENDAR),
    USERS(Months.MID_MONTH),
    CENTRE(Months.CALENDAR),
    BILL(Months.CALENDAR),
    WATCH(Months.CALENDAR);

    /** The kinds that {@code corehours report} makes. Each other kind has a command of its own. */
    public static final List<ReportType> REPORTS = List.of(SPONSORS, USERS, CENTRE);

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
        return this == SPONSORS || this == USERS;
    }

    /** Whether this report's readers are people in the directory. Other readers are known only by their addresses. */
    public boolean goesToPeople() {
        return this == SPONSORS || this == USERS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
