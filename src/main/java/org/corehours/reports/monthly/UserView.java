package org.corehours.reports.monthly;

import org.corehours.allocations.AllocationView;
import org.corehours.energy.EnergyView;
import org.corehours.findings.FindingsView;
import org.corehours.mail.Capped;
import org.jspecify.annotations.Nullable;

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
        @Nullable EnergyView energy,
        HardwareView hardware) {}
