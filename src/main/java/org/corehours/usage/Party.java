package org.corehours.usage;

import java.util.Optional;

/** Whom some hours are reported to: a person, or a Slurm account that has no sponsor. */
public sealed interface Party extends Comparable<Party> {
    /** A sponsor or a user. */
    record Person(NetId netid) implements Party {
        @Override
        public String id() {
            return netid.toString();
        }
    }

    /** An account has a printed report, but gets no mail. */
    record Account(String id) implements Party {}

    static Party person(NetId netid) {
        return new Person(netid);
    }

    static Party account(String name) {
        return new Account(name);
    }

    /** The NetID, or the account's name. */
    String id();

    default Optional<NetId> asPerson() {
        return this instanceof Person person ? Optional.of(person.netid()) : Optional.empty();
    }

    default boolean isAccount() {
        return this instanceof Account;
    }

    @Override
    default int compareTo(Party other) {
        int byId = id().compareTo(other.id());
        return byId != 0 ? byId : Boolean.compare(isAccount(), other.isAccount());
    }
}
