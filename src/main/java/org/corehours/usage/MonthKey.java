package org.corehours.usage;

import java.time.YearMonth;

/** Whose hours, where, and in which calendar month. */
public record MonthKey(YearMonth month, UsageKey key) {}
