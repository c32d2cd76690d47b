package org.corehours.usage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** How the groups on one cluster compare. Hours without a sponsor are in the total, and have no rank. */
public record Standings(Hours total, Map<Sponsor, Rank> cpuRanks, Map<Sponsor, Rank> gpuRanks) {

    public static Map<String, Standings> byCluster(UsageTable table) {
        Map<String, Standings> standings = new HashMap<>();
        UsageTable.group(table.rows(), UsageRow::cluster)
                .forEach((cluster, rows) -> standings.put(
                        cluster,
                        new Standings(
                                Hours.of(rows), ranks(rows, UsageRow::cpuHours), ranks(rows, UsageRow::gpuHours))));
        return standings;
    }

    private static Map<Sponsor, Rank> ranks(List<UsageRow> rows, ToLongFunction<UsageRow> hours) {
        Map<Sponsor, Long> sums = new HashMap<>();
        rows.forEach(row -> row.sponsor().ifPresent(sponsor -> sums.merge(sponsor, hours.applyAsLong(row), Long::sum)));
        return Rank.byHours(sums);
    }
}
