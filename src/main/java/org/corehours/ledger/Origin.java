package org.corehours.ledger;

import java.util.Optional;
import org.corehours.usage.Period;

/**
 * How a half month came to be on record.
 *
 * @param bySponsorsJob whether a sponsors job recorded it; no other job may then replace it
 * @param firstMailing the period of the sponsors mailing that mailed it first; it is empty if none has mailed it
 */
public record Origin(boolean bySponsorsJob, Optional<Period> firstMailing) {
    public static final Origin NONE = new Origin(false, Optional.empty());
}
