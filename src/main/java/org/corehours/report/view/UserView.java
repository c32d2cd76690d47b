package org.corehours.report.view;

/** The fields of a user's report. */
record UserView(
        String netid,
        String name,
        HeadlineView headline,
        Capped<FindingView> findings,
        Capped<RowView> usage,
        boolean hasGpus,
        boolean hasUnmeasured,
        Capped<AllocationView> allocations,
        HardwareView hardware) {}
