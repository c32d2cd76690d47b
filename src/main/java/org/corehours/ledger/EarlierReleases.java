package org.corehours.ledger;

/** The history of the releases that stored sums, and no runs. */
public interface EarlierReleases {

    /** Returns the half month with the old sums of each cluster of which the store has less. */
    HalfMonth complete(HalfMonth fromStore);
}
