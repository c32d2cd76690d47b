package org.corehours.ledger;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.people.AccountTree;
import org.corehours.people.Directory;
import org.corehours.platform.StopSignal;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** The directory as the ledger sees it, with the sponsors that have been looked up for the period's keys. */
public record PeopleToday(Directory directory, Map<UsageKey, Party> sponsors) implements People {
    private static final int USERS_IN_LOOKUP = 500;

    /**
     * Looks up the people of the period together with those who lack a sponsor in an earlier month, because a directory answers
     * many at once. Returns their keys.
     */
    public static List<UsageKey> lookUpKeys(
            Directory directory, UsageRecord record, RecordedSponsors recorded, StopSignal stop) {
        List<UsageKey> keys = record.halves().stream()
                .flatMap(half -> half.unsortedRows()
                        .map(HistoryRow::key)
                        .filter(key -> half.days().overlaps(record.period()) || !recorded.isSettled(half.days(), key)))
                .distinct()
                .toList();
        List<NetId> users = keys.stream()
                .map(UsageKey::netid)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
        for (int from = 0; from < users.size(); from += USERS_IN_LOOKUP) {
            stop.check();
            directory.addUsers(users.subList(from, Math.min(users.size(), from + USERS_IN_LOOKUP)));
        }
        directory.checkAnswersAbout(keys);
        return keys;
    }

    /** The directory must have looked up the users of these keys. */
    public static PeopleToday withSponsorsOf(Collection<UsageKey> keys, Directory directory) {
        Map<UsageKey, Party> sponsors = new HashMap<>();
        keys.forEach(key -> directory.sponsorOf(key).ifPresent(sponsor -> sponsors.put(key, sponsor)));
        return new PeopleToday(directory, sponsors);
    }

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
