package org.corehours.reports.monthly;

import java.util.List;
import org.corehours.findings.Finding;
import org.corehours.findings.WorstJob;
import org.corehours.records.ReadStatistics;
import org.corehours.usage.NetId;

/**
 * What only the administrators are told about a period.
 *
 * @param findings everyone's, largest first
 * @param unsponsored everyone whose hours reach no sponsor
 * @param lostClusters the clusters that had jobs in the period before this one, and now have none
 * @param changedSponsors describes each person whose sponsor has changed since the last mailing
 */
record AdminFacts(
        ReadStatistics statistics,
        List<Finding> findings,
        List<WorstJob> runaways,
        List<NetId> unsponsored,

        List<String> lostClusters,
        List<String> changedSponsors) {}
