package org.corehours.people;

import java.util.List;
import java.util.Set;

/**
 * The accounts about which a sponsor's report says something.
 *
 * @param current the accounts of the period's jobs and of the allocations, each with its cluster, which may be empty
 * @param inTrend the accounts whose earlier months are in the trend
 * @param hasProjects whether the report shows the sponsor's project storage, which lists the members of all their labs
 */
public record ShownAccounts(List<OnCluster> current, Set<String> inTrend, boolean hasProjects) {
    /** An account in the tree of one cluster. */
    public record OnCluster(String cluster, String account) {}
}
