package org.corehours.report.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a sponsor's report.
 *
 * @param standings has the same entries as {@code clusters}, but is shortened if the HTML is too large.
 * @param largestRows has the largest rows of the usage table, from all clusters.
 */
record SponsorView(
        String netid,
        String name,
        boolean isAccount,
        HeadlineView headline,
        Capped<FindingView> findings,
        List<ClusterView> clusters,
        boolean hasGpus,
        boolean hasUnmeasured,
        List<FilesetView> projects,
        List<FilesetView> scratch,
        String storageDay,
        int moreFilesets,
        Capped<AllocationView> allocations,
        @Nullable ChargesView charges,
        Capped<PersonView> members,
        Capped<ClusterView> standings,
        Capped<RowView> largestRows,
        HardwareView hardware) {

    /** Repeats {@code hasGpus} for use inside a cluster's section, where the cluster's field of that name hides it. */
    boolean anyGpus() {
        return hasGpus;
    }

    boolean hasJobs() {
        return !clusters.isEmpty();
    }

    boolean hasStorage() {
        return !projects.isEmpty() || !scratch.isEmpty();
    }
}
