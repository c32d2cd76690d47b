package org.corehours.alerts;

import java.util.List;
import org.corehours.allocations.LiveAllocation;

/** What one run has found: the allocations that are running, and who is to be told what. */
record Watched(List<LiveAllocation> live, List<Reader> readers, RecentUse recent, Rounds rounds) {}
