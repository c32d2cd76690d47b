package org.corehours.allocations;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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
     * @param clusters those that answered, by Slurm's names for them
     * @param leftOut each cluster that could not be asked, with the reason
     * @param clustersOf for each account, Slurm's names of the clusters that have it, whether or not they answered
     */
    public record Found(
            SortedMap<String, ClusterLimits> clusters,
            List<String> leftOut,
            Map<String, List<String>> clustersOf,
            ClusterRules names) {
        static final Found NOTHING = new Found(new TreeMap<>(), List.of(), Map.of(), new ClusterRules(Map.of()));

        public List<SlurmLimit> limits() {
            return clusters.values().stream()
                    .flatMap(own -> own.limits().stream())
                    .toList();
        }

        /** The limits that no report shows, or that Slurm does not enforce. */
        public List<String> remarks() {
            return clusters.values().stream()
                    .flatMap(own -> own.remarks().stream())
                    .toList();
        }

        /** The limits on one user in one account. */
        List<SlurmLimit> personal() {
            return clusters.values().stream()
                    .flatMap(own -> own.personal().stream())
                    .toList();
        }

        /** The users that sshare shows. */
        Map<ClusterAccount, Set<NetId>> users() {
            Map<ClusterAccount, Set<NetId>> users = new HashMap<>();
            clusters.values().forEach(own -> users.putAll(own.users()));
            return users;
        }

        /** The clusters whose sshare does not show all accounts to this user. */
        List<String> hidden() {
            return clusters.entrySet().stream()
                    .filter(own -> !own.getValue().showsRoot())
                    .map(Map.Entry::getKey)
                    .toList();
        }

        /** Slurm's clusters on which jobs can count against a row of the file. */
        List<String> clustersFor(Allocation row) {
            return clustersOf.getOrDefault(row.accounts().get(0), List.of()).stream()
                    .filter(cluster -> row.isOn(names.name(cluster)))
                    .toList();
        }

        /** The limit that is for the same hours as a row of the file. */
        Optional<SlurmLimit> limitFor(Allocation row) {
            List<String> places = clustersFor(row);
            return places.size() == 1 && row.qos().isEmpty()
                    ? Optional.ofNullable(clusters.get(places.get(0)))
                            .flatMap(own -> own.limitOf(row.accounts().get(0), row.resource()))
                    : Optional.empty();
        }

        /** Names each cluster whose limits are missing or incomplete, with the reason. */
        public List<String> gaps() {
            return Stream.concat(
                            leftOut.stream(),
                            hidden().stream()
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
        SortedMap<String, ClusterLimits> answers = new TreeMap<>();
        List<String> leftOut = new ArrayList<>();
        Map<String, List<String>> clustersOf = new HashMap<>();
        for (String cluster : clusters) {
            catalogue
                    .accountsOn(cluster)
                    .forEach(account -> clustersOf
                            .computeIfAbsent(account, absent -> new ArrayList<>())
                            .add(cluster));
            try {
                answers.put(cluster, read(cluster, catalogue));
            } catch (Failure e) {
                host.stop().check();
                leftOut.add(cluster + ": " + e.getMessage());
            }
        }
        return new Found(answers, leftOut, clustersOf, names);
    }

    private Optional<List<Partition>> partitionsOf(String cluster, SlurmQuery scontrol) {
        try {
            return Optional.of(Partition.allIn(scontrol.ask("-M", cluster, "-a", "-o", "show", "partition")));
        } catch (Failure e) {
            host.stop().check();
            return Optional.empty();
        }
    }

    private ClusterLimits read(String cluster, QosCatalogue catalogue) {
        SlurmQuery sshare = SlurmQuery.sshare(settings, host);
        List<SlurmTable.Row> shares = SlurmTable.ask(
                        sshare,
                        "Cluster,Account,User,GrpTRESMins,GrpTRESRaw",
                        "-a",
                        "-P",
                        "-M",
                        cluster,
                        "-o",
                        "Partition,")
                .stream()
                .filter(row -> row.get("Cluster").equalsIgnoreCase(cluster))
                .toList();
        if (shares.isEmpty()) {
            throw Failure.failed("sshare shows nothing for it");
        }
        SlurmQuery scontrol = SlurmQuery.scontrol(settings, host);
        ClusterLimits limits = new ClusterLimits(
                cluster,
                names.name(cluster),
                LimitPolicy.of(scontrol.ask("-M", cluster, "show", "config")),
                catalogue,
                catalogue.hasLimits() ? partitionsOf(cluster, scontrol) : Optional.of(List.of()));
        limits.addAssociations(shares);
        if (catalogue.hasLimits()) {
            limits.addQoses(scontrol.ask("-M", cluster, "-o", "show", "assoc_mgr", "flags=qos"));
        }
        return limits;
    }
}
