package org.corehours.people;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import org.apache.commons.lang3.StringUtils;
import org.springframework.ldap.support.LdapUtils;

/**
 * Finds the wanted attributes in a server's answers. A server that is asked for an alias or an OID, such as {@code
 * rfc822Mailbox}, answers with the attribute's main name, such as {@code mail}.
 */
final class LdapAttributes {
    private final List<String> wanted;
    private final LdapServers servers;
    private final Map<String, String> mainNames = new HashMap<>();
    private final Set<String> seen = new HashSet<>();

    LdapAttributes(List<String> wanted, LdapServers servers) {
        this.wanted = wanted;
        this.servers = servers;
        wanted.forEach(attribute -> seen.add(typeOf(attribute)));
    }

    List<String> wanted() {
        return wanted;
    }

    LdapEntry entryOf(SearchResult result) {
        LdapName dn = LdapUtils.newLdapName(result.getNameInNamespace());
        Set<String> returned = typesIn(result);
        if (seen.addAll(returned)) {
            wanted.stream()
                    .map(LdapAttributes::typeOf)
                    .distinct()
                    .filter(type -> !returned.contains(type) && !mainNames.containsKey(type))
                    .forEach(type -> learnMainName(type, dn));
        }
        Map<String, List<String>> values = new HashMap<>();
        for (String attribute : wanted) {
            Optional.ofNullable(result.getAttributes().get(attribute))
                    .or(() -> Optional.ofNullable(result.getAttributes().get(withMainName(attribute))))
                    .ifPresent(found -> values.put(attribute, LdapEntry.texts(found)));
        }
        return new LdapEntry(dn, values);
    }

    /** The schema may be hidden from this account, so the server is asked for that one attribute of the entry. */
    private void learnMainName(String type, LdapName dn) {
        servers.ask(server -> server.read(dn, List.of(type)))
                .map(LdapAttributes::typesIn)
                .filter(types -> types.size() == 1)
                .ifPresent(types -> mainNames.put(type, types.iterator().next()));
    }

    private String withMainName(String attribute) {
        String type = typeOf(attribute);
        return mainNames.getOrDefault(type, type) + attribute.substring(type.length());
    }

    private static Set<String> typesIn(SearchResult result) {
        return Collections.list(result.getAttributes().getIDs()).stream()
                .map(LdapAttributes::typeOf)
                .collect(Collectors.toSet());
    }

    /** The name without options such as {@code ;lang-de}. */
    private static String typeOf(String attribute) {
        return StringUtils.substringBefore(attribute, ";").toLowerCase(Locale.ROOT);
    }
}
