package org.corehours.people;

import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.usage.NetId;

/** Each job's hours go to the sponsor that site.yml gives its Slurm account: by an entry, or else by the pattern. */
final class AccountSponsors implements PeopleSource {
    private final Map<String, NetId> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Optional<AccountPattern> pattern;
    private final Set<NetId> namedByPattern = new HashSet<>();

    AccountSponsors(PeopleSettings settings) {
        this.entries.putAll(settings.accounts());
        this.pattern = settings.accountPattern();
    }

    @Override
    public Optional<NetId> sponsorOfAccount(String cluster, String account) {
        // The name is noted even if an entry overrides it, because an earlier month may still have it as its sponsor.
        Optional<NetId> inName = match(account);
        return Optional.ofNullable(entries.get(account)).or(() -> inName);
    }

    private Optional<NetId> match(String account) {
        Optional<NetId> netid = account.equalsIgnoreCase(AccountTree.ROOT)
                ? Optional.empty()
                : pattern.flatMap(each -> each.netidIn(account));
        netid.ifPresent(namedByPattern::add);
        return netid;
    }

    /** The NetIDs in the names of the accounts that were asked about. Such a NetID need not belong to a person. */
    Set<NetId> namedByPattern() {
        return Collections.unmodifiableSet(namedByPattern);
    }
}
