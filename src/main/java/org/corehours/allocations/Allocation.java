package org.corehours.allocations;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/**
 * Hours that have been granted.
 *
 * @param accounts one account, or for a QOS all the accounts that may use it
 * @param cluster the cluster; it is empty if the allocation applies to all clusters
 * @param source {@code file}, {@code slurm} or {@code qos:NAME}
 * @param sponsors the allocation's owners; if there are none, the account decides the owner
 * @param users the people who may use a QOS; it is empty if everyone under the accounts may
 * @param gpuModel the one GPU model whose hours count; it is empty if all models count
 * @param qos the one QOS whose runs count against an allocation from the file; it is empty if all runs count
 */
public record Allocation(
        List<String> accounts,
        Optional<String> cluster,
        Measure resource,
        long grantedSeconds,
        String source,
        Optional<String> label,
        Set<NetId> sponsors,
        Set<NetId> users,
        Optional<String> gpuModel,
        Optional<String> qos) {
    public static final String FROM_FILE = "file";

    /** Returns the name that users see for a resource, such as {@code cpu-hours}. */
    public static String nameOf(Measure resource) {
        return resource.column().replace("-seconds", "-hours");
    }

    /** Returns the resource as CSV files name it, such as {@code cpu-hours} or {@code gpu-hours:a100}. */
    String resourceName() {
        return nameOf(resource) + gpuModel.map(model -> ":" + model).orElse("");
    }

    /** Returns the unit as reports show it, such as {@code CPU-hours} or {@code A100-hours}. */
    public String unit() {
        return gpuModel.map(model -> model.toUpperCase(Locale.ROOT) + "-hours").orElse(resource.unit());
    }

    /** This row of the file together with a top-up. */
    Allocation plus(Allocation other) {
        Optional<String> labels = label.equals(other.label)
                ? label
                : Stream.concat(label.stream(), other.label.stream()).reduce((one, more) -> one + " + " + more);
        Set<NetId> owners =
                Stream.concat(sponsors.stream(), other.sponsors.stream()).collect(Collectors.toUnmodifiableSet());
        long granted = grantedSeconds + Math.min(other.grantedSeconds, Long.MAX_VALUE - grantedSeconds);
        return new Allocation(accounts, cluster, resource, granted, source, labels, owners, users, gpuModel, qos);
    }

    public boolean isFromFile() {
        return source.equals(FROM_FILE);
    }

    /** The label that the administrator typed. The label of a limit in Slurm is its name. */
    public Optional<String> typedLabel() {
        return isFromFile() ? label : Optional.empty();
    }

    public boolean isOfQos() {
        return source.startsWith("qos:");
    }

    public boolean isOn(String other) {
        return cluster.map(other::equalsIgnoreCase).orElse(true);
    }

    public boolean isOpenTo(NetId user) {
        return users.isEmpty() || users.contains(user);
    }
}
