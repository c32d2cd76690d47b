package org.corehours.ledger;

import java.util.Optional;
import org.corehours.usage.Period;

/**
 * How a half month came to be on record.
 *
 * @param bySponsorsJob whether a sponsors job recorded it; no other job may then replace it
 * @param firstMailing the period of the sponsors mailing that mailed it first; it is empty if none has mailed it
 * @param isBilled whether its month has a closed bill, which fixes its sponsors too
 */
public record Origin(boolean bySponsorsJob, Optional<Period> firstMailing, boolean isBilled) {
    static final Origin NONE = new Origin(false, Optional.empty());

    public Origin(boolean bySponsorsJob, Optional<Period> firstMailing) {
        this(bySponsorsJob, firstMailing, false);
    }

    boolean isSettled() {
        return bySponsorsJob || isBilled;
    }
}
