package org.corehours.ledger;

import java.util.HashSet;
import java.util.Set;
import org.corehours.people.Directory;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageTable;

/** Finds the people who have the name of an account without a sponsor. */
public final class Namesakes {
    private Namesakes() {}

    public static Set<NetId> in(UsageTable table, Directory directory) {
        Set<NetId> sponsors = new HashSet<>();
        Set<NetId> accounts = new HashSet<>();
        table.rows()
                .forEach(row -> row.sponsor()
                        .ifPresent(party -> (party.isAccount() ? accounts : sponsors).add(NetId.of(party.id()))));
        directory.lookUp(accounts);
        accounts.removeIf(name -> !sponsors.contains(name) && !directory.exists(name));
        return accounts;
    }
}
