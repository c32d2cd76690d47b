package org.corehours.people;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/**
 * A place to look people up. If a source cannot answer, the command fails. It never returns an empty result instead.
 */
interface PeopleSource extends AutoCloseable {

    /** Returns the people among these NetIDs whom this source knows. */
    default List<Person> find(Collection<NetId> netids) {
        return List.of();
    }

    default List<Person> findByUid(Collection<String> uids) {
        return List.of();
    }

    /** Fails if what this source has found for the users of these keys shows that it is out of order. */
    default void checkAnswers(Map<NetId, Person> found, Collection<UsageKey> keys, Settings settings) {}

    default Optional<NetId> sponsorOfAccount(String cluster, String account) {
        return Optional.empty();
    }

    /** Whether this source knows that the person exists, although it has no entry for them. */
    default boolean confirmsExistenceOf(NetId netid) {
        return false;
    }

    @Override
    default void close() {}
}
