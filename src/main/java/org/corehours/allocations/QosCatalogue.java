package org.corehours.allocations;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.records.text.Tres;
import org.corehours.slurm.SlurmQuery;
import org.corehours.slurm.SlurmTable;
import org.corehours.usage.NetId;

/** The clusters and QOSes that sacctmgr lists, and who may use each QOS. No controller is asked for them. */
final class QosCatalogue {
    private record Qos(boolean decays, double factor, String limits) {}

    private final Map<String, Qos> qoses = new HashMap<>();

    /** For each cluster and account, this holds the QOSes that the account's users may use. */
    private final SortedMap<String, SortedMap<String, Set<String>>> usable = new TreeMap<>();

    private record QosOn(String cluster, String qos) {}

    private final Map<QosOn, Set<NetId>> usersByClusterAndQos = new HashMap<>();

    QosCatalogue(SlurmQuery sacctmgr) {
        for (SlurmTable.Row row :
                SlurmTable.ask(sacctmgr, "Name,Flags,UsageFactor,GrpTRESMins", "-P", "show", "qos", "format=")) {
            qoses.put(
                    row.get("Name"),
                    new Qos(
                            !row.get("Flags").contains("NoDecay"),
                            NumberUtils.toDouble(row.get("UsageFactor"), 1),
                            row.get("GrpTRESMins")));
        }
        SlurmTable.ask(sacctmgr, "Cluster,Account,User,QOS", "-P", "show", "assoc", "format=")
                .forEach(this::addAssociation);
    }

    private void addAssociation(SlurmTable.Row row) {
        String cluster = row.get("Cluster");
        SortedMap<String, Set<String>> accounts = usable.computeIfAbsent(cluster, absent -> new TreeMap<>());
        accounts.computeIfAbsent(row.get("Account"), absent -> new HashSet<>());
        if (!row.get("User").isEmpty()) {
            for (String qos : StringUtils.split(row.get("QOS"), ',')) {
                accounts.computeIfAbsent(row.get("Account"), absent -> new HashSet<>())
                        .add(qos);
                usersByClusterAndQos
                        .computeIfAbsent(new QosOn(cluster, qos), absent -> new HashSet<>())
                        .add(NetId.of(row.get("User")));
            }
        }
    }

    List<String> clusters() {
        return List.copyOf(usable.keySet());
    }

    Set<String> accountsOn(String cluster) {
        return on(cluster).keySet();
    }

    boolean hasLimits() {
        return qoses.values().stream().anyMatch(qos -> !qos.limits().isEmpty());
    }

    boolean hasLimit(String qos, String tres) {
        return find(qos)
                .filter(found -> !Tres.valueOf(tres, found.limits()).isEmpty())
                .isPresent();
    }

    boolean decays(String qos) {
        return find(qos).map(Qos::decays).orElse(true);
    }

    SortedSet<String> usableBy(String cluster, Collection<String> accounts) {
        return accounts.stream()
                .flatMap(account -> on(cluster).getOrDefault(account, Set.of()).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    List<String> accountsOf(String cluster, String qos) {
        return on(cluster).entrySet().stream()
                .filter(account -> account.getValue().contains(qos))
                .map(Map.Entry::getKey)
                .toList();
    }

    Set<NetId> usersOf(String cluster, String qos) {
        return usersByClusterAndQos.getOrDefault(new QosOn(cluster, qos), Set.of());
    }

    /** Returns the UsageFactor of these QOSes, if they all have the same. */
    OptionalDouble commonFactor(Set<String> some) {
        double[] factors = some.stream()
                .flatMap(name -> find(name).stream())
                .mapToDouble(Qos::factor)
                .distinct()
                .toArray();
        return factors.length == 1 ? OptionalDouble.of(factors[0]) : OptionalDouble.empty();
    }

    private Optional<Qos> find(String name) {
        return Optional.ofNullable(qoses.get(name));
    }

    private SortedMap<String, Set<String>> on(String cluster) {
        return usable.getOrDefault(cluster, new TreeMap<>());
    }
}
