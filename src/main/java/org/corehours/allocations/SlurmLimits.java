package org.corehours.allocations;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;
import org.corehours.slurm.SlurmQuery;
import org.corehours.slurm.SlurmTable;
import org.corehours.usage.ClusterAccount;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;

/**
 * Reads the GrpTRESMins limits of accounts and QOSes. The usage is read from Slurm's counters and never computed here,
 * because Slurm blocks jobs by those counters.
 */
public final class SlurmLimits {
    private final AccountingSettings settings;
    private final ClusterRules names;
    private final Host host;

    /**
     * What the clusters answered.
     *
     * @param leftOut each cluster that could not be asked, with the reason
     * @param remarks the limits that no report shows or that Slurm does not enforce
     * @param personal the limits on one user in one account
     * @param users the users that sshare shows, by cluster and account
     * @param hidden the clusters whose sshare does not show all accounts to this user
     */
    public record Found(
            List<SlurmLimit> limits,
            List<String> leftOut,
            List<String> remarks,
            List<SlurmLimit> personal,
            Map<ClusterAccount, Set<NetId>> users,
            List<String> hidden) {
        /** Names each cluster whose limits are missing or incomplete, with the reason. */
        public List<String> gaps() {
            return Stream.concat(
                            leftOut.stream(),
                            hidden.stream()
                                    .map(cluster ->
                                            cluster + ": sshare hides other people's accounts (PrivateData=usage),"
                                                    + " so run corehours as a Slurm Operator"))
                    .toList();
        }
    }

    public SlurmLimits(AccountingSettings settings, ClusterRules names, Host host) {
        this.settings = settings;
        this.names = names;
        this.host = host;
    }

    /** Asks each cluster separately, because sshare fails if any one of the controllers that it asks does not answer. */
    public Found read() {
        QosCatalogue catalogue = new QosCatalogue(SlurmQuery.sacctmgr(settings, host));
        List<String> clusters = settings.namedClusters().isEmpty()
                ? catalogue.clusters()
                : settings.namedClusters().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .sorted()
                        .toList();
        if (clusters.isEmpty()) {
            throw Failure.failed("sacctmgr shows no associations; list the clusters in accounting.clusters");
        }
        Found found = new Found(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new HashMap<>(),
                new ArrayList<>());
        for (String cluster : clusters) {
            try {
                ClusterLimits own = read(cluster, catalogue);
                found.limits().addAll(own.limits());
                found.remarks().addAll(own.remarks());
                found.personal().addAll(own.personal());
                found.users().putAll(own.users());
                if (!own.showsRoot()) {
                    found.hidden().add(cluster);
                }
            } catch (Failure e) {
                host.stop().check();
                found.leftOut().add(cluster + ": " + e.getMessage());
            }
        }
        return found;
    }

    private ClusterLimits read(String cluster, QosCatalogue catalogue) {
        SlurmQuery sshare = SlurmQuery.sshare(settings, host);
        List<SlurmTable.Row> shares = SlurmTable.ask(
                        sshare, "Cluster,Account,User,GrpTRESMins,GrpTRESRaw", "-a", "-P", "-M", cluster, "-o", "")
                .stream()
                .filter(row -> row.get("Cluster").equalsIgnoreCase(cluster))
                .toList();
        if (shares.isEmpty()) {
            throw Failure.failed("sshare shows nothing for it");
        }
        SlurmQuery scontrol = SlurmQuery.scontrol(settings, host);
        ClusterLimits limits = new ClusterLimits(
                cluster, names.name(cluster), LimitPolicy.of(scontrol.ask("-M", cluster, "show", "config")), catalogue);
        limits.addAssociations(shares);
        if (catalogue.hasLimits()) {
            limits.addQoses(scontrol.ask("-M", cluster, "-o", "show", "assoc_mgr", "flags=qos"));
        }
        return limits;
    }
}
