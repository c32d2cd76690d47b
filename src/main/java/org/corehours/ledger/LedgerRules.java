package org.corehours.ledger;

import java.time.LocalDate;
import java.util.function.Predicate;

/**
 * What the site and the administrator say about judging an input.
 *
 * @param today the day by the clock; later days cannot have runs yet
 * @param acceptsGaps whether {@code --force gap} was given
 * @param acceptsFalls whether {@code --force history} was given
 * @param isOpen says which of the half months that a sponsors job has recorded take today's sponsors
 */
public record LedgerRules(
        LocalDate today, int mostGapDays, boolean acceptsGaps, boolean acceptsFalls, Predicate<Origin> isOpen) {}
