package org.corehours.quotas;

import java.util.Optional;
import java.util.OptionalDouble;
import org.corehours.usage.NetId;

/** The use and limits of a fileset, or of one person in it. A limit of 0 means that there is no limit. */
public record Quota(Subject subject, double bytes, double bytesLimit, OptionalDouble files, double filesLimit) {
    /** Stands for a limit that is not known. */
    static final double UNKNOWN_LIMIT = -1;

    /** The owner of a quota. If it has neither a UID nor a NetID, the quota is that of the fileset itself. */
    public record Subject(String filesystem, String fileset, Optional<String> uid, Optional<NetId> netid) {
        boolean isFileset() {
            return uid.isEmpty() && netid.isEmpty();
        }
    }
}
