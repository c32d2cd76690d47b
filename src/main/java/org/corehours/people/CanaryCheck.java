package org.corehours.people;

import java.util.List;
import java.util.Optional;
import org.corehours.usage.NetId;

/** Asks LDAP for a person whose sponsor is known, to find out whether it still gives sponsors. */
final class CanaryCheck {
    private CanaryCheck() {}

    static Optional<String> problem(LdapSettings.Canary canary, PeopleSource ldap) {
        NetId found = ldap.find(List.of(canary.netid())).stream()
                .flatMap(person -> person.sponsor().stream())
                .findFirst()
                .orElse(NetId.of("nobody"));
        return found.equals(canary.sponsor())
                ? Optional.empty()
                : Optional.of("LDAP gives " + found + " as the sponsor of " + canary.netid()
                        + ", and people.ldap.canary expects " + canary.sponsor());
    }
}
