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

    private static final double NEARLY_FULL = 0.9;

    /** A person with files in the fileset. The NetID is empty if the UID is unknown. */
    public record Holder(Optional<NetId> netid, Optional<String> uid, double bytes, double bytesLimit) {}

    /** Returns the used share of the limit on bytes or on files, whichever is larger. It is 0 if no limit is known. */
    public double fullness() {
        return total.map(quota -> Math.max(
                        share(quota.bytes(), quota.bytesLimit()),
                        share(quota.files().orElse(0), quota.filesLimit())))
                .orElse(0.0);
    }

    public boolean isNearlyFull() {
        return fullness() >= NEARLY_FULL;
    }

    private static double share(double used, double limit) {
        return limit > 0 ? used / limit : 0;
    }

    double heldBytes() {
        return holders.stream().mapToDouble(Holder::bytes).sum();
    }
}
