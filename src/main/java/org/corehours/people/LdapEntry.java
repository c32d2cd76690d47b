package org.corehours.people;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.naming.NamingException;
import javax.naming.directory.Attribute;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import org.corehours.platform.Failure;
import org.springframework.ldap.support.LdapUtils;

/** An entry of the directory. Its attributes are keyed by the names that the settings give them. */
record LdapEntry(LdapName dn, Map<String, List<String>> attributes) {
    private static final Rdn COMPAT = LdapUtils.newLdapName("cn=compat").getRdn(0);

    List<String> values(String attribute) {
        return attributes.getOrDefault(attribute, List.of());
    }

    Optional<String> first(String attribute) {
        return values(attribute).stream().findFirst();
    }

    /** The value of this attribute that is also in the entry's own part of the DN, as in {@code cn=Grace+uid=grace}. */
    Optional<String> valueInDn(String attribute) {
        List<String> naming = dn.isEmpty()
                ? List.of()
                : Collections.list(dn.getRdn(dn.size() - 1).toAttributes().getAll()).stream()
                        .flatMap(part -> texts(part).stream())
                        .toList();
        return values(attribute).stream()
                .filter(value -> naming.stream().anyMatch(value::equalsIgnoreCase))
                .findFirst();
    }

    /** FreeIPA repeats its users below {@code cn=compat}, with only the attributes of a passwd line. */
    boolean isCopy() {
        return dn.getRdns().contains(COMPAT);
    }

    static List<String> texts(Attribute attribute) {
        try {
            return Collections.list(attribute.getAll()).stream()
                    .map(value -> value.toString().strip())
                    .filter(value -> !value.isEmpty())
                    .toList();
        } catch (NamingException e) {
            throw Failure.failed("cannot read the attribute " + attribute.getID() + " from LDAP", e);
        }
    }
}
