package org.corehours.ledger;

import java.util.function.Predicate;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;

/**
 * What a job does with the sponsors that are on record.
 *
 * @param takesTodays says which of the half months that are settled get today's sponsors instead
 */
public record SponsorRule(Recorder recorder, Predicate<Origin> takesTodays) {

    /** Who records the sponsors that a job has used. */
    public enum Recorder {
        /** It may change what is settled, and it settles the half months of its period as mailed. */
        SPONSORS_MAILING,
        /** It may change what is settled. */
        SPONSORS_ARCHIVE,
        /** It adds the people whom the record of its month lacks. */
        BILL,
        /** It changes only what is not settled. */
        OTHER;

        boolean isSponsorsJob() {
            return this == SPONSORS_MAILING || this == SPONSORS_ARCHIVE;
        }
    }

    /** The rule of a job that only looks back, unless {@code --force sponsors} is given. */
    public static SponsorRule lookingBack(Recorder recorder, Request request) {
        return new SponsorRule(recorder, origin -> request.forced().contains(Safeguard.SPONSORS));
    }
}
