package org.corehours.report.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sponsor's report.
 *
 * @param standings the {@code clusters} again, but cut to fit
 * @param largestRows of the usage table, over all clusters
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

    /** The same as {@code hasGpus}, under a name that a cluster's own does not hide. */
    boolean anyGpus() {
        return hasGpus;
    }

    boolean hasStorage() {
        return !projects.isEmpty() || !scratch.isEmpty();
    }
}
