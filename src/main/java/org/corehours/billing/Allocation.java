package org.corehours.billing;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/**
 * Hours that have been granted.
 *
 * @param accounts one account, or for a QOS all the accounts that may use it
 * @param cluster the cluster; it is empty if the allocation applies to all clusters
 * @param source {@code file}, {@code slurm} or {@code qos:NAME}
 * @param sponsor the allocation's owner; if it is empty, the account decides the owner
 * @param users the people who may use a QOS; it is empty if everyone under the accounts may
 */
public record Allocation(
        List<String> accounts,
        Optional<String> cluster,
        Measure resource,
        long grantedSeconds,
        String source,
        Optional<String> label,
        Optional<NetId> sponsor,
        Set<NetId> users) {
    public static final String FROM_FILE = "file";

    /** Returns the name that users see for a resource, such as {@code cpu-hours}. */
    public static String nameOf(Measure resource) {
        return resource.column().replace("-seconds", "-hours");
    }

    public boolean isFromFile() {
        return source.equals(FROM_FILE);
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
