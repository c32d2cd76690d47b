package org.corehours.usage;

import java.util.Locale;

/** The kinds of mailing, as the state and the receipts name them. What each one does is in its feature's task. */
public enum MailingType {
    SPONSORS(Months.CALENDAR, Nature.SCHEDULED),
    USERS(Months.MID_MONTH, Nature.SCHEDULED),
    CENTRE(Months.CALENDAR, Nature.ON_DEMAND),
    BILL(Months.CALENDAR, Nature.OWED),
    WATCH(Months.CALENDAR, Nature.DAILY);

    private enum Nature {
        SCHEDULED,
        ON_DEMAND,
        OWED,
        DAILY
    }

    private final Months usualMonths;
    private final Nature nature;

    MailingType(Months usualMonths, Nature nature) {
        this.usualMonths = usualMonths;
        this.nature = nature;
    }

    /** Returns the months that this mailing uses unless the site has chosen others. */
    public Months usualMonths() {
        return usualMonths;
    }

    /** Whether it is due at fixed times, and so can be late, early or skipped. */
    public boolean isScheduled() {
        return nature == Nature.SCHEDULED;
    }

    /** Whether its messages are statements. Nobody can unsubscribe, and a refused one is a problem until it is resent or cancelled. */
    public boolean mustArrive() {
        return nature == Nature.OWED;
    }

    /** Whether each mailing replaces the unsent messages of the one before. */
    public boolean isDaily() {
        return nature == Nature.DAILY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
