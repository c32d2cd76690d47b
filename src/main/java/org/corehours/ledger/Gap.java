package org.corehours.ledger;

import java.util.Optional;
import org.corehours.usage.Period;

/**
 * Days in a row without a run.
 *
 * @param cluster is empty for a gap in the whole input
 */
public record Gap(Optional<String> cluster, Period days) {
    /** Whether this gap includes the other cluster. An empty {@code other} stands for the whole input. */
    boolean includes(Optional<String> other) {
        return cluster.isEmpty() || cluster.equals(other);
    }

    boolean holdsAHalfMonth() {
        return days.halfMonths().stream().anyMatch(days::contains);
    }

    /**
     * Whether accepting this gap means that the cluster was not in service. A whole centre is never off for a half month,
     * so a gap of that length in the whole input stays missing data.
     */
    boolean canBeOutageOf(String name) {
        return cluster.map(name::equals).orElseGet(() -> !holdsAHalfMonth());
    }
}
