package org.corehours.ledger;

import java.time.LocalDate;
import java.util.function.Predicate;

/**
 * What the site and the administrator say about judging the days and the sponsors.
 *
 * @param today the day by the clock; later days cannot have runs yet
 * @param acceptsGaps whether {@code --force gap} was given
 * @param isOpen says which of the half months that a sponsors job has recorded take today's sponsors
 */
public record LedgerRules(LocalDate today, int mostGapDays, boolean acceptsGaps, Predicate<Origin> isOpen) {}
