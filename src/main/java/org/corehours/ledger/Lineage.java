package org.corehours.ledger;

import java.util.List;

/** Gives an account, and then the accounts above it whose allocations cover it. */
public interface Lineage {
    List<String> of(String cluster, String account);
}
