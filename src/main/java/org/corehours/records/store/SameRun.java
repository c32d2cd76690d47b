package org.corehours.records.store;

import java.time.Instant;
import java.time.ZoneId;
import org.corehours.usage.ClusterRules;

/**
 * The one rule that says whether two records are the same run. They are if they have the same cluster after aliases, an id
 * in common, and the same Submit. A requeue or a resize renews Submit, and Slurm uses ids again.
 *
 * @param zone the zone of the input's local times
 */
public record SameRun(ClusterRules clusters, ZoneId zone) {

    private static final long MINUTE = 60;
    private static final long LONGEST_CLOCK_CHANGE = 7200;

    boolean test(RunRecord one, RunRecord other) {
        if (!one.names().sharesAnIdWith(other.names())
                || !one.clusterIn(clusters).equals(other.clusterIn(clusters))) {
            return false;
        }
        RunTimes a = one.times();
        RunTimes b = other.times();
        // Exact times can fall on a whole minute too, and the job's next run can follow within that minute.
        boolean mayLackSeconds = (a.lacksSeconds() || b.lacksSeconds()) && !a.isFollowedBy(b) && !b.isFollowedBy(a);
        long tolerance = mayLackSeconds ? MINUTE : 1;
        if (a.hasSubmit() && b.hasSubmit()) {
            // A Submit that is only nearly the same is weaker evidence, so Start must then agree too.
            return a.submit() == b.submit()
                    || (areNear(a.submit(), b.submit(), tolerance) && areNear(a.start(), b.start(), tolerance));
        }
        // The runs of a resized job may have one Start, and the record with a Submit says which of them it is.
        boolean areTwoSizes = one.isResized() != other.isResized()
                && a.hasEnded()
                && b.hasEnded()
                && (a.hasSubmit() || b.hasSubmit());
        return !areTwoSizes && areNear(a.start(), b.start(), tolerance);
    }

    /** A local time in the repeated hour of a clock change has two readings, so the wall clock decides. */
    private boolean areNear(long one, long other, long tolerance) {
        long apart = Math.abs(one - other);
        return apart < tolerance
                || (apart <= LONGEST_CLOCK_CHANGE && Math.abs(wallClock(one) - wallClock(other)) < tolerance);
    }

    private long wallClock(long time) {
        return time + zone.getRules().getOffset(Instant.ofEpochSecond(time)).getTotalSeconds();
    }
}
