package org.corehours.reports.monthly;

import java.util.List;
import org.corehours.allocations.AllocationView;
import org.corehours.energy.EnergyView;
import org.corehours.findings.FindingsView;
import org.corehours.mail.Capped;
import org.corehours.quotas.FilesetView;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a sponsor's report.
 *
 * @param standings has the same entries as {@code clusters}, but is shortened if the HTML is too large.
 * @param byPartition has the rows of the usage table under their partitions. Its {@code more} counts rows.
 */
record SponsorView(
        String netid,
        String name,
        boolean isAccount,
        HeadlineView headline,
        Actions.View actions,
        FindingsView findings,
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

        @Nullable EnergyView energy,
        HardwareView hardware,
        Capped<Partition> byPartition) {

    /** The members who ran on one partition. */
    record Partition(String cluster, String partition, List<RowView> people) {
        boolean gpuPartition() {
            return people.get(0).gpuPartition();
        }
    }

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
