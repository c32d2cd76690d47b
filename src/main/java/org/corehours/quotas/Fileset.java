package org.corehours.quotas;

import java.util.List;
import java.util.Optional;
import org.corehours.usage.NetId;

/**
 * A fileset that the settings name, with its users in descending order of size.
 *
 * @param total the fileset's own quota, if the source has one
 */
public record Fileset(String label, Optional<Quota> total, List<Holder> holders) {

    /** A person with files in the fileset. The NetID is empty if the UID is unknown. */
    public record Holder(Optional<NetId> netid, Optional<String> uid, double bytes, double bytesLimit) {}

    double heldBytes() {
        return holders.stream().mapToDouble(Holder::bytes).sum();
    }
}
