package org.corehours.ledger;

import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import org.corehours.usage.Days;

/**
 * What a command's input speaks for.
 *
 * @param days the days that were listed, or that would have been listed if a file had not been given
 * @param clusters the clusters that have a run in the input
 * @param firstDay the first of the days before the period that the input can be trusted to have. A file may have been made for
 *     the period alone.
 * @param allocationsFrom the first day of the current allocations
 */
public record InputScope(Days days, Set<String> clusters, LocalDate firstDay, Optional<LocalDate> allocationsFrom) {}
