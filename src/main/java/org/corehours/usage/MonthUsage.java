package org.corehours.usage;

import java.time.YearMonth;
import java.util.Optional;
import java.util.SortedMap;

/**
 * One key's usage in the part of a calendar month that lies in the period.
 *
 * @param models the GPU-seconds of each model; the empty name is for GPUs of no stated model
 */
public record MonthUsage(
        YearMonth month, UsageKey key, Optional<Party> sponsor, Amounts amounts, SortedMap<String, Long> models) {}
