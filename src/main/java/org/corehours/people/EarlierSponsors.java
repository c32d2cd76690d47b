package org.corehours.people;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.corehours.records.store.Forgotten;
import org.corehours.usage.NetId;

/** Who has sponsored the hours of earlier months. */
public interface EarlierSponsors {
    /** For each half month, the latest first, the people who sponsored the hours of each account. */
    List<Map<String, Set<NetId>>> byAccount();

    /** Everyone who is on record as a sponsor. */
    Set<NetId> sponsors();

    /** Knows the sponsors that the pseudonyms keep. */
    Forgotten forgotten();
}
