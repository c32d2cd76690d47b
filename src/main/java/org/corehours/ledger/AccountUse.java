package org.corehours.ledger;

import java.util.Optional;
import java.util.OptionalLong;
import org.corehours.usage.Period;

/**
 * What some accounts used on some days.
 *
 * @param lacking the half months that are not wholly on record, which make {@code seconds} a lower bound
 * @param estimate includes an even share of each half month that has no daily figures; it is empty if days are missing
 */
public record AccountUse(long seconds, Optional<Period> lacking, OptionalLong estimate) {}
