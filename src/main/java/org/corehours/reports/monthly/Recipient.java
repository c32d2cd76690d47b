package org.corehours.reports.monthly;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.mail.CopyReader;
import org.corehours.mail.EarlierReaders;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/**
 * Someone who has a report, and what it says about them.
 *
 * @param address the address with its owner's name, for the To header
 * @param ranJobs whether the NetID appears in sacct's records
 */
record Recipient(
        Party party,
        String name,
        Optional<Address> address,
        boolean ranJobs,
        boolean unsubscribed,
        List<CopyReader> copies,
        OwnFigures figures) {
    /** The NetID, or the name of a Slurm account. */
    String id() {
        return party.id();
    }

    /**
     * Returns the name by which options such as {@code --only} select the recipient. For an account it is the account's
     * name.
     */
    NetId netid() {
        return NetId.of(party.id());
    }

    /** An account without a sponsor and a forgotten person have a report, but get no mail. */
    boolean getsMail() {
        return !isAccount() && !netid().isPseudonym();
    }

    boolean isAccount() {
        return party.isAccount();
    }

    /** Adds the readers of the earlier report, even if the settings and the directory no longer name them. */
    Recipient alsoTo(EarlierReaders earlier) {
        Map<NetId, CopyReader> readers = new LinkedHashMap<>();
        Stream.concat(copies.stream(), earlier.copies().stream())
                .forEach(copy -> readers.putIfAbsent(NetId.of(copy.address().mailbox()), copy));
        return new Recipient(
                party,
                name,
                address.or(earlier::address),
                ranJobs,
                unsubscribed,
                List.copyOf(readers.values()),
                figures);
    }
}
