package org.corehours.ledger.ingest;

import org.corehours.records.store.Forgotten;
import org.corehours.records.store.RunRecord;
import org.jspecify.annotations.Nullable;

/**
 * One run, as the store and the input have it.
 *
 * @param stored is null if the store lacks the run
 * @param merged the stored record, updated by the input's
 * @param copies how many of the listed records are this run; it is 0 if the listing lacks the run
 * @param undecodable whether the listing has a Jobstats payload for it that could not be decoded
 */
record Match(@Nullable RunRecord stored, RunRecord merged, int copies, boolean undecodable) {

    static Match ofStored(RunRecord run) {
        return new Match(run, run, 0, false);
    }

    Match updatedBy(Match later) {
        RunRecord both = merged.updatedBy(later.merged);
        return new Match(
                later.stored != null ? both : stored, both, copies + later.copies, undecodable || later.undecodable);
    }

    Match under(Forgotten forgotten) {
        return new Match(stored, forgotten.applyTo(merged), copies, undecodable);
    }

    boolean isListed() {
        return copies > 0;
    }

    /** What the store holds once it has accepted the input, which speaks only for its own days and for runs that were open. */
    @Nullable
    RunRecord accepted(ImportPlan plan) {
        if (stored == null) {
            return isListed() && plan.lists(merged) ? merged : null;
        }
        return stored.times().isOpen() || plan.lists(stored) || plan.lists(merged) ? merged : stored;
    }
}
