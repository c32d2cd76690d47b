package org.corehours.ledger;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.corehours.platform.Warnings;
import org.corehours.usage.Period;

/** The history of the releases that stored sums, and no runs. */
public interface EarlierHistory {

    /** The old record of one half month. */
    interface Half {
        /** Returns the half month with the old sums of each cluster of which the store has less. */
        HalfMonth complete(HalfMonth fromStore);

        HalfSponsors sponsors();
    }

    /** The result is empty if the half month is not on record. {@code today} gives the name that a cluster has now. */
    Optional<Half> read(Period days, UnaryOperator<String> today, Warnings warnings);

    /** The time zone of the latest half month. */
    Optional<ZoneId> zone();

    /** Makes the copy that is read from now on, so that outputs may replace the old files. */
    void setAside();

    /** Whether the archive was last written by a release that mailed without receipts. */
    boolean lacksReceipts();

    /** If this file of the old history has a note, lets the note accept its new contents too. */
    void expect(Path file, byte[] old, byte[] fresh);

    /** The text of a note, after a change to the JSON in each of its lines. */
    String changedNote(String note, UnaryOperator<String> change);
}
