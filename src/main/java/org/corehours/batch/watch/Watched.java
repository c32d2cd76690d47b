package org.corehours.batch.watch;

import org.corehours.billing.AllocationUse;
import java.util.List;
import org.corehours.billing.LiveAllocation;
import org.corehours.alerts.Reader;
import org.corehours.alerts.RecentUse;
import org.corehours.alerts.Rounds;
/** What one run has found: the allocations that are running, and who is to be told what. */
record Watched(List<LiveAllocation> live, List<Reader> readers, RecentUse recent, Rounds rounds) {
    List<AllocationUse> allocations() {
        return live.stream().map(LiveAllocation::use).toList();
    }
}
