package org.corehours.people;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Each job's hours go to the sponsor of its Slurm account. */
final class AccountSponsors implements PeopleSource {
    private final Map<String, String> sponsors = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    AccountSponsors(Map<String, String> sponsors) {
        this.sponsors.putAll(sponsors);
    }

    @Override
    public Optional<String> sponsorOfAccount(String account) {
        return Optional.ofNullable(sponsors.get(account));
    }
}
