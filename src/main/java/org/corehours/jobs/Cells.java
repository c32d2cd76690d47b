package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.corehours.records.text.Values;
import org.corehours.usage.Efficiency;
import org.corehours.usage.EndState;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/** Writes a run's values for the table and the CSV. A value that is not known is written as two dashes. */
final class Cells {
    static final String UNKNOWN = "--";

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT);

    private Cells() {}

    /** Returns Slurm's name for the run's state, without the "by 1042" that follows CANCELLED. */
    static String state(Run run) {
        if (run.state().isEmpty()) {
            return run.endState() == EndState.RUNNING ? "RUNNING" : "";
        }
        return StringUtils.substringBefore(run.state(), ' ').toUpperCase(Locale.ROOT);
    }

    static String percent(Efficiency efficiency) {
        return StringUtils.defaultIfEmpty(NUMBERS.percent(efficiency), UNKNOWN);
    }

    static String percent(long part, long whole) {
        return whole > 0 ? (long) Math.rint(100.0 * (double) part / (double) whole) + "%" : UNKNOWN;
    }

    static String limitUsed(Run run) {
        return percent(run.elapsed(), run.limit());
    }

    /** {@code 45s}, {@code 12m}, {@code 3h05m} or {@code 2d04h}, rounded down. */
    static String duration(long seconds) {
        return seconds < 0 ? UNKNOWN : NUMBERS.shortDuration(seconds);
    }

    /** Writes a duration to the second, as Slurm does: {@code 00:01:11} or {@code 2-04:00:00}. */
    static String exactDuration(long seconds) {
        return seconds < 0
                ? UNKNOWN
                : DurationFormatUtils.formatDuration(seconds * 1000, seconds < Values.DAY ? "HH:mm:ss" : "d-HH:mm:ss");
    }

    static String memory(double bytes) {
        return bytes > 0 ? NUMBERS.memory(bytes / (1 << 30)) : UNKNOWN;
    }

    /** Writes a time with its zone, as in {@code 2026-11-05 10:00:00 CET}. */
    static String time(long second, ZoneId zone) {
        return TIME.format(Instant.ofEpochSecond(second).atZone(zone));
    }

    static String percent(Measurement.Use use) {
        Efficiency efficiency = new Efficiency();
        efficiency.add(use, 1);
        return percent(efficiency);
    }
}
