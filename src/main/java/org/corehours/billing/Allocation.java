package org.corehours.billing;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/**
 * Hours that have been granted.
 *
 * @param accounts one, or for a QOS all that may use it
 * @param cluster empty for all
 * @param source {@code file}, {@code slurm} or {@code qos:NAME}
 * @param sponsor whose it is, where the account does not say
 * @param users for a QOS, those who may use it; empty for everyone under the accounts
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

    /** {@code cpu-hours} */
    public static String nameOf(Measure resource) {
        return resource.column().replace("-seconds", "-hours");
    }

    public boolean isFromFile() {
        return source.equals(FROM_FILE);
    }

    public boolean isOn(String other) {
        return cluster.map(other::equalsIgnoreCase).orElse(true);
    }

    public boolean isOpenTo(NetId user) {
        return users.isEmpty() || users.contains(user);
    }
}
