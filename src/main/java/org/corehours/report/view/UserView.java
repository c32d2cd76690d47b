package org.corehours.report.view;

/** The fields of a user's report. */
record UserView(
        String netid,
        String name,
        HeadlineView headline,
        FindingsView findings,
        Capped<RowView> usage,
        boolean hasGpus,
        boolean hasUnmeasured,
        Capped<AllocationView> allocations,
        HardwareView hardware) {}
