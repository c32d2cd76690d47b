package org.corehours.app;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import org.corehours.platform.Failure;
import org.corehours.usage.Months;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the days of a report. */
final class PeriodOptions {
    static final int MOST_MONTHS = 24;

    @Option(names = "--months", paramLabel = "N", description = "The last N months that are over, from 1 to 24.")
    private @Nullable Integer months;

    @Mixin
    final AsOfOption asOf = new AsOfOption();

    @Option(
            names = "--start",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "DATE",
            converter = Day.class,
            description = "The first day of any period, in place of --months.")
    private @Nullable LocalDate start;

    @Option(
            names = "--end",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "DATE",
            converter = Day.class,
            description = "The last day of that period, which is included.")
    private @Nullable LocalDate end;

    boolean isMonthly() {
        return start == null && end == null;
    }

    Period period(Months kind, LocalDate today) {
        if (isMonthly()) {
            int count = months == null ? 1 : months;
            if (count < 1 || count > MOST_MONTHS) {
                throw Failure.badInput("--months must be from 1 to " + MOST_MONTHS + ", not " + count);
            }
            return kind.latest(count, today);
        }
        if (start == null || end == null || months != null) {
            throw Failure.badInput("--start and --end go together, and without --months");
        }
        if (end.isBefore(start)) {
            throw Failure.badInput("--end " + end + " is before --start " + start);
        }
        return new Period(start, end);
    }

    /** Reads a date, and refuses years that Slurm cannot have recorded. */
    static final class Day implements CommandLine.ITypeConverter<LocalDate> {
        @Override
        public LocalDate convert(String text) {
            try {
                if (text.matches("(19[7-9]|2\\d\\d)\\d-.*")) {
                    return LocalDate.parse(text);
                }
            } catch (DateTimeParseException e) {
                throw new CommandLine.TypeConversionException(
                        "'" + text + "' is not a day of the calendar, written as 2026-12-01");
            }
            throw new CommandLine.TypeConversionException(
                    "'" + text + "' is not a date from 1970 on, written as 2026-12-01");
        }
    }
}
