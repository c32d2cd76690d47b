package org.corehours.usage;

import java.time.ZoneId;

/** Everything besides the runs that decides the totals. */
public record CountingRules(Period period, ZoneId zone, Counting counting, ClusterRules clusters) {}
