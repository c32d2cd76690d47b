package org.corehours.people;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.ledger.People;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** The directory as the ledger sees it, with the sponsors that have been looked up for the period's keys. */
public record PeopleToday(Directory directory, Map<UsageKey, Party> sponsors) implements People {
    @Override
    public Optional<Party> sponsorOf(UsageKey key) {
        return Optional.ofNullable(sponsors.get(key));
    }

    @Override
    public Optional<String> departmentOf(UsageKey key, Optional<Party> sponsor) {
        return directory.departmentOf(key, sponsor);
    }

    @Override
    public List<String> ancestorsOf(String cluster, String account) {
        return directory.ancestorsOf(cluster, account);
    }

    @Override
    public List<String> ancestorsOfAll() {
        return directory.accounts().map(tree -> List.of(AccountTree.ROOT)).orElse(List.of());
    }

    @Override
    public String shortNameOf(NetId netid) {
        return directory.shortNameOf(netid);
    }
}
