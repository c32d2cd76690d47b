package org.corehours.listing;

import static org.corehours.text.Language.NUMBERS;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.Efficiency;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;

/** Writes a run's values for the table and the CSV. A value that is not known is written as two dashes. */
final class Cells {
    static final String UNKNOWN = "--";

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
}
