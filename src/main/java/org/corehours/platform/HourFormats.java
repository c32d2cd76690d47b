package org.corehours.platform;

import java.math.BigDecimal;
import java.util.Locale;
import org.corehours.usage.Rounding;

/** Writes an amount of hours. Large amounts are always whole hours, and each method is one precision for small ones. */
public final class HourFormats {
    private static final double HOUR = 3600;

    private final Numbers numbers;

    HourFormats(Locale locale) {
        numbers = new Numbers(locale);
    }

    /** Keeps two decimals below 100 hours. Allocations need them, because Slurm counts its limits in minutes. */
    public String hundredthsBelow100(long seconds) {
        return seconds < 100 * HOUR ? numbers.plain((double) seconds / HOUR) : whole(seconds);
    }

    /** Keeps two decimals below one hour. A tiny amount is {@code under 0.01}, so that it is never shown as 0. */
    public String hundredthsBelow1(long seconds) {
        if (seconds > 0 && seconds < HOUR / 100) {
            return "under " + numbers.plain(0.01);
        }
        return seconds < HOUR ? numbers.plain((double) seconds / HOUR) : whole(seconds);
    }

    /** Keeps one decimal below ten hours, for a narrow column: {@code 1,234}, {@code 5.0} or {@code <0.1}. */
    public String tenthsBelow10(long seconds) {
        long tenths = Rounding.hours(10 * seconds);
        if (seconds == 0 || tenths >= 100) {
            return whole(seconds);
        }
        return tenths == 0 ? "<" + numbers.plain(0.1) : numbers.decimal(BigDecimal.valueOf(tenths, 1));
    }

    /** Writes estimated hours, with two decimals below one hour. From one hour on, a lower bound is rounded down. */
    public String estimate(double hours, boolean isLowerBound) {
        return hours < 1 ? numbers.plain(hours) : numbers.grouped(isLowerBound ? Math.floor(hours) : hours);
    }

    private String whole(long seconds) {
        return numbers.grouped(Rounding.hours(seconds));
    }
}
