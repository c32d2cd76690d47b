package org.corehours.ledger;

import java.time.LocalDate;

/**
 * What the site and the administrator say about judging an input.
 *
 * @param today the day by the clock; later days cannot have runs yet
 * @param acceptsGaps whether {@code --force gap} was given
 * @param acceptsFalls whether {@code --force history} was given
 */
public record LedgerRules(LocalDate today, int mostGapDays, boolean acceptsGaps, boolean acceptsFalls) {}
