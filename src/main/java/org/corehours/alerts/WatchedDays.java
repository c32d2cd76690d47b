package org.corehours.alerts;

import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.billing.AllocationBook;
import org.corehours.host.Warnings;
import org.corehours.ledger.Past;
import org.corehours.usage.Period;

/** Chooses the days that {@code corehours watch} reads. The history serves the days before them. */
public final class WatchedDays {
    private WatchedDays() {}

    /**
     * The days begin with the half month that holds the start of the pace. They begin earlier if the history lacks a half
     * month of a running allocation, as it does at a site that has only just begun.
     */
    public static Period upTo(LocalDate last, Optional<LocalDate> earliestStart, Archive archive, Warnings warnings) {
        LocalDate usual =
                Period.halfMonthOf(last.minusDays(AllocationBook.PACE_DAYS)).first();
        LocalDate first = earliestStart
                .filter(usual::isAfter)
                .map(start -> archive.read(new Period(start, usual.minusDays(1)).inWholeHalfMonths(), warnings))
                .flatMap(past -> past.span().halfMonths().stream()
                        .filter(half -> !isOnRecord(half, past))
                        .findFirst())
                .map(Period::first)
                .orElse(usual);
        return new Period(first, last);
    }

    private static boolean isOnRecord(Period half, Past past) {
        return Stream.ofNullable(past.halves().get(half))
                .flatMap(record -> record.clusters().values().stream())
                .anyMatch(cluster -> cluster.missing().isEmpty());
    }
}
