package org.corehours.alerts;

import java.util.List;
import java.util.Optional;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/**
 * One person, with all that one run has to tell them.
 *
 * @param id a NetID, or the address of someone who is known only by it
 */
record Reader(NetId id, Optional<Address> address, List<Item> items) {
    /** {@code mayNameOthers} is false for a user, and for a sponsor who shares the allocation with other sponsors. */
    record Item(Alert alert, boolean mayNameOthers) {}

    /** What the message is remembered by. */
    String marks() {
        return Mark.stored(items.stream().flatMap(item -> item.alert.marks()));
    }
}
