package org.corehours.usage;

import java.time.ZoneId;

/** Everything besides the runs that decides the totals. */
public record Rules(Period period, ZoneId zone, Counting counting, ClusterRules clusters, Thresholds thresholds) {}
