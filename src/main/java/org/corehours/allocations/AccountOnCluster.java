package org.corehours.allocations;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.slurm.SlurmTable;

/**
 * An account as one cluster's controller sees it.
 *
 * @param counters the minutes that Slurm has counted, as a TRES list
 * @param counted the account and those below it, whose jobs add to its counters
 * @param qoses the QOSes that the users of those accounts may use
 * @param partitions the partitions that they may use
 */
record AccountOnCluster(
        String name,
        String counters,
        Set<String> counted,
        Set<String> qoses,
        List<Partition> partitions,
        QosCatalogue catalogue) {

    /**
     * The QOSes whose own limit Slurm applies in place of the account's.
     *
     * @param names each is written as {@code QOS long} or {@code QOS fast of the partition gpu}
     */
    record Overrides(List<String> names, boolean forEveryJob) {}

    /** sshare indents each account under its parent. {@code at} is the position of this account's row. */
    static AccountOnCluster of(
            List<SlurmTable.Row> rows, int at, String cluster, List<Partition> partitions, QosCatalogue catalogue) {
        SlurmTable.Row own = rows.get(at);
        Set<String> counted = Stream.concat(
                        Stream.of(own),
                        rows.subList(at + 1, rows.size()).stream()
                                .takeWhile(row -> row.indent("Account") > own.indent("Account")))
                .map(row -> row.get("Account"))
                .collect(Collectors.toSet());
        String name = own.get("Account");
        Supplier<Set<String>> related = () -> withParents(counted, rows.subList(0, at), own.indent("Account"));
        return new AccountOnCluster(
                name,
                own.get("GrpTRESRaw"),
                counted,
                catalogue.usableBy(cluster, counted),
                partitions.stream()
                        .filter(partition -> partition.admits(name, related))
                        .toList(),
                catalogue);
    }

    private static Set<String> withParents(Set<String> accounts, List<SlurmTable.Row> above, int ownIndent) {
        Set<String> all = new HashSet<>(accounts);
        int indent = ownIndent;
        for (int at = above.size() - 1; at >= 0; at--) {
            if (above.get(at).indent("Account") < indent) {
                indent = above.get(at).indent("Account");
                all.add(above.get(at).get("Account"));
            }
        }
        return all;
    }

    Overrides overridesOf(String tres) {
        List<String> ofJobs = qoses.stream()
                .filter(qos -> catalogue.hasLimit(qos, tres))
                .map(qos -> "QOS " + qos)
                .toList();
        List<Partition> withResource =
                partitions.stream().filter(partition -> partition.has(tres)).toList();
        List<String> ofPartitions = withResource.stream()
                .filter(partition -> catalogue.hasLimit(partition.qos(), tres))
                .map(partition -> "QOS " + partition.qos() + " of the partition " + partition.name())
                .toList();
        return new Overrides(
                Stream.concat(ofJobs.stream(), ofPartitions.stream()).toList(),
                (!ofJobs.isEmpty() && ofJobs.size() == qoses.size())
                        || (!ofPartitions.isEmpty() && ofPartitions.size() == withResource.size()));
    }

    /** The seconds that the counter adds for each second of use. It is empty unless all jobs have the same. */
    OptionalDouble factor() {
        return catalogue.commonFactor(qoses);
    }
}
