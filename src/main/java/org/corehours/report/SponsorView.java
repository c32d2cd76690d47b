package org.corehours.report;

import java.util.List;

/** A sponsor's report. */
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
        String storageDay) {

    /** The same as {@code hasGpus}, under a name that a cluster's own does not hide. */
    boolean anyGpus() {
        return hasGpus;
    }

    boolean hasStorage() {
        return !projects.isEmpty() || !scratch.isEmpty();
    }
}
