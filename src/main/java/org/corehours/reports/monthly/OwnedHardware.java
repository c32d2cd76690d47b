package org.corehours.reports.monthly;

import java.util.List;
import org.corehours.settings.Section;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;

/** The section {@code owned} of the settings. */
public record OwnedHardware(List<Owned> all) {

    /** Hardware that a sponsor paid for. One of the two amounts may be 0. */
    record Owned(NetId sponsor, String cluster, List<String> partitions, double cpus, double gpus, String label) {
        Owned on(String otherCluster) {
            return new Owned(sponsor, otherCluster, partitions, cpus, gpus, label);
        }

        /** Whether the hardware is in this partition. If no partitions are named, it counts for the whole cluster. */
        boolean holds(String partition) {
            return partitions.isEmpty() || partitions.stream().anyMatch(name -> ClusterRules.means(name, partition));
        }
    }

    public static OwnedHardware read(Section root) {
        return new OwnedHardware(root.items("owned", OwnedHardware::item));
    }

    private static Owned item(Section item) {
        Owned owned = new Owned(
                item.netid("sponsor"),
                item.required("cluster"),
                item.texts("partitions"),
                item.amount("cpus", 0),
                item.amount("gpus", 0),
                item.text("label").orElse("Your hardware"));
        if (owned.cpus() == 0 && owned.gpus() == 0) {
            item.problem("needs cpus or gpus above 0");
        }
        return owned;
    }
}
