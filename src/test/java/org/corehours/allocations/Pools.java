package org.corehours.allocations;

import java.time.ZoneOffset;
import java.util.List;
import org.corehours.ledger.Ledger;
import org.corehours.testing.Cli;

/** Lets the tests of other modules work out one row's use. */
public final class Pools {
    private Pools() {}

    public static AllocationUse useOf(Grant row, Ledger ledger) {
        return new AllocationBook(ledger, Cli.NOW.atZone(ZoneOffset.UTC), true)
                .use(new Pool(List.of(row)))
                .get(0);
    }
}
