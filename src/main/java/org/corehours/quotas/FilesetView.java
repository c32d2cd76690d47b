package org.corehours.quotas;

import static org.corehours.platform.Language.NUMBERS;

import java.util.OptionalDouble;
import org.corehours.mail.Bar;
import org.corehours.mail.Capped;
import org.corehours.usage.NetId;

/**
 * A project fileset, or the part of a scratch fileset that a group's members use. A limit is empty if there is none, or if it is not known.
 */
public record FilesetView(
        String label,
        String used,
        String limit,
        String usedShare,
        Bar bar,
        String files,
        String filesLimit,
        String filesShare,
        Capped<Holder> holders,
        boolean limitUnknown,
        boolean full) {
    private static final int LARGEST = 5;

    record Holder(String netid, String uid, String amount, String share, String limit, boolean limitUnknown) {}

    public static FilesetView of(Fileset fileset, int mostRows) {
        double held = fileset.heldBytes();
        double used = fileset.total().map(Quota::bytes).orElse(held);
        double stated = fileset.total().map(Quota::bytesLimit).orElse(Quota.UNKNOWN_LIMIT);
        double limit = Math.max(0, stated);
        OptionalDouble files = fileset.total().map(Quota::files).orElse(OptionalDouble.empty());
        double filesLimit = Math.max(0, fileset.total().map(Quota::filesLimit).orElse(Quota.UNKNOWN_LIMIT));
        return new FilesetView(
                fileset.label(),
                NUMBERS.bytes(used),
                limit(limit),
                NUMBERS.share(used, limit),
                Bar.of(used, limit),
                files.isPresent() ? NUMBERS.grouped(files.getAsDouble()) : "",
                filesLimit > 0 ? NUMBERS.grouped(filesLimit) : "",
                NUMBERS.share(files.orElse(0), filesLimit),
                Capped.of(
                        fileset.holders(),
                        mostRows,
                        holder -> new Holder(
                                holder.netid().map(NetId::toString).orElse(""),
                                holder.uid().orElse(""),
                                NUMBERS.bytes(holder.bytes()),
                                NUMBERS.share(holder.bytes(), held),
                                limit(holder.bytesLimit()),
                                holder.bytesLimit() == Quota.UNKNOWN_LIMIT)),
                stated == Quota.UNKNOWN_LIMIT,
                fileset.fullness() >= 1);
    }

    Capped<Holder> largestHolders() {
        return holders.first(LARGEST);
    }

    private static String limit(double bytes) {
        return bytes > 0 ? NUMBERS.bytes(bytes) : "";
    }
}
