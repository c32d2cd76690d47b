package org.corehours.batch.watch;

import java.util.List;
import org.corehours.alerts.Reader;
import org.corehours.alerts.RecentUse;
import org.corehours.alerts.Rounds;
import org.corehours.billing.LiveAllocation;

/** What one run has found: the allocations that are running, and who is to be told what. */
record Watched(List<LiveAllocation> live, List<Reader> readers, RecentUse recent, Rounds rounds) {}
