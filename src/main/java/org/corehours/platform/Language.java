package org.corehours.platform;

import java.util.Locale;

/** The one place that chooses the locale of numbers and dates. Today it is US English, and no setting changes it. */
public final class Language {
    private static final Locale LOCALE = Locale.US;

    public static final Numbers NUMBERS = new Numbers(LOCALE);
    public static final HourFormats HOURS = new HourFormats(LOCALE);
    public static final Dates DATES = new Dates(LOCALE);

    private Language() {}
}
