package org.corehours.reports.centre;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.ledger.Ledger;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;

/**
 * What is on record about as much of a calendar month as lies in the period.
 *
 * @param clusters holds each cluster that has usage somewhere in the period
 * @param lacking the missing days of each cluster that has any
 */
record CentreMonth(Period days, SortedMap<String, Part> clusters, SortedMap<String, List<LocalDate>> lacking) {
    /**
     * One cluster's share of the month.
     *
     * @param fromHistory whether some of the rows are the history's, whose counts of jobs do not add up
     * @param lifetime the days of the month on which the cluster existed; it is empty if there are none
     */
    record Part(List<HistoryRow> rows, List<LocalDate> missing, boolean fromHistory, Optional<Period> lifetime) {
        /** Having no rows means that nothing ran only if the cluster existed and no day is missing. */
        boolean isOnRecord() {
            return !rows.isEmpty() || (missing.isEmpty() && lifetime.isPresent());
        }
    }

    static List<CentreMonth> of(Ledger ledger) {
        Map<Period, SortedMap<String, Ledger.Part>> halves = new HashMap<>();
        ledger.period().halfMonths().forEach(half -> halves.put(half, ledger.partsOf(half)));
        Set<String> used = halves.values().stream()
                .flatMap(parts -> parts.entrySet().stream())
                .filter(part -> !part.getValue().rows().isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        List<CentreMonth> months = new ArrayList<>();
        for (Period days : ledger.period().calendarMonths()) {
            CentreMonth month = new CentreMonth(days, new TreeMap<>(), new TreeMap<>());
            for (String cluster : ledger.clusters()) {
                List<Ledger.Part> own = days.halfMonths().stream()
                        .map(half ->
                                requireNonNull(requireNonNull(halves.get(half)).get(cluster)))
                        .toList();
                Part part = new Part(
                        own.stream().flatMap(half -> half.rows().stream()).toList(),
                        own.stream().flatMap(half -> half.missing().stream()).toList(),
                        own.stream().anyMatch(Ledger.Part::fromHistory),
                        Period.spanning(days.days()
                                .filter(day -> ledger.existed(cluster, day))
                                .toList()));
                if (used.contains(cluster)) {
                    month.clusters.put(cluster, part);
                }
                if (!part.missing.isEmpty()) {
                    month.lacking.put(cluster, part.missing);
                }
            }
            months.add(month);
        }
        return months;
    }

    YearMonth month() {
        return YearMonth.from(days.first());
    }

    List<HistoryRow> rows() {
        return clusters.values().stream().flatMap(part -> part.rows().stream()).toList();
    }

    boolean isWhole() {
        return lacking.isEmpty();
    }

    /** Whether the figures cover every day of the calendar month. */
    boolean coversAllDays() {
        return isWhole() && !isCut();
    }

    boolean isOnRecord() {
        return isWhole()
                || clusters.values().stream().anyMatch(part -> !part.rows().isEmpty());
    }

    boolean isFromHistory() {
        return clusters.values().stream().anyMatch(Part::fromHistory);
    }

    /** Whether the period begins or ends inside this month. */
    boolean isCut() {
        return days.length() < month().lengthOfMonth();
    }
}
