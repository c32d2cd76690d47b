package org.corehours.ledger;

import java.util.List;
import java.util.Optional;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** What the directory says today. The ledger asks it only while the ledger is being made. */
public interface People {
    Optional<Party> sponsorOf(UsageKey key);

    /** The department of hours that are under this sponsor. It is empty if it is not known. */
    Optional<String> departmentOf(UsageKey key, Optional<Party> sponsor);

    /** The accounts above this one, nearest first. The list is empty if the account tree is not used or lacks it. */
    List<String> ancestorsOf(String cluster, String account);

    /** The accounts that are above an account whose ancestors nobody knows. */
    List<String> ancestorsOfAll();

    /** A name that fits a table column. */
    String shortNameOf(NetId netid);
}
