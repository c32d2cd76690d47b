package org.corehours.request;

import java.time.YearMonth;
import java.util.SortedSet;

/**
 * What {@code corehours bill} was asked to do, beyond its {@link ReportRequest}.
 *
 * @param corrected the closed months that are to be worked out again
 */
public record BillRequest(YearMonth month, SortedSet<YearMonth> corrected) {}
