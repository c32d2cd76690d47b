package org.corehours.people;

import static org.corehours.platform.Names.some;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.naming.InvalidNameException;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Warnings;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;
import org.springframework.ldap.filter.AndFilter;
import org.springframework.ldap.filter.EqualsFilter;
import org.springframework.ldap.filter.Filter;
import org.springframework.ldap.filter.HardcodedFilter;
import org.springframework.ldap.filter.OrFilter;
import org.springframework.ldap.filter.PresentFilter;
import org.springframework.ldap.support.LdapUtils;

/** People from OpenLDAP or Active Directory. */
final class LdapPeople implements PeopleSource {
    /** OpenLDAP stops at 500 entries, even with paging. */
    private static final int BATCH = 100;

    /** This address is present but unusable, so that neither a later source nor {@code mail.domain} supplies one. */
    private static final Optional<String> NO_MAIL = Optional.of("");

    /** {@code CLUSTER:SPONSOR=anything}, where a {@code (Full Name)} may follow the sponsor. */
    private static final Pattern CLUSTER_SPONSOR =
            Pattern.compile("(?<![\\w.-])([\\w.-]++): *+([^\\s=:,;()]++) *+(?:\\([^)]*+\\))? *+=");

    private final LdapSettings.Attributes names;
    private final LdapName base;
    private final Optional<String> filter;
    private final LdapServers servers;
    private final LdapAttributes attributes;
    private final Warnings warnings;
    private final Map<LdapName, Optional<NetId>> managers = new HashMap<>();
    private @Nullable List<String> otherSubtrees;

    LdapPeople(LdapSettings settings, Map<String, String> environment, Warnings warnings) {
        this.names = settings.attributes();
        this.base = LdapUtils.newLdapName(settings.base());
        this.filter = settings.filter();
        this.servers = new LdapServers(settings, environment, warnings);
        this.attributes = new LdapAttributes(names.all(), servers);
        this.warnings = warnings;
    }

    @Override
    public List<Person> find(Collection<NetId> netids) {
        Set<NetId> wanted = new LinkedHashSet<>(netids);
        Map<NetId, Person> found = new LinkedHashMap<>();
        for (LdapEntry entry : acceptedWith(names.netid(), texts(wanted))) {
            for (NetId netid : netidsIn(entry)) {
                if (wanted.contains(netid)) {
                    found.merge(netid, person(netid, entry), this::reconcile);
                }
            }
        }
        wanted.removeAll(found.keySet());
        for (NetId netid : leftOut(wanted)) {
            found.put(netid, withoutMail(netid));
            wanted.remove(netid);
        }
        explainAbsence(wanted);
        return List.copyOf(found.values());
    }

    /** Two domains of a forest can give one NetID to two people. Nothing shows which of them ran the jobs. */
    private Person reconcile(Person first, Person second) {
        if (differ(
                        first.email().map(StringUtils::toRootLowerCase),
                        second.email().map(StringUtils::toRootLowerCase))
                || differ(first.sponsor(), second.sponsor())) {
            warnings.add("LDAP has several entries for " + first.netid() + " with different addresses or sponsors, so"
                    + " none is used and that person gets no mail; narrow people.ldap.base or people.ldap.filter");
            return withoutMail(first.netid());
        }
        return first.email().isEmpty() && second.email().isPresent() ? second : first;
    }

    private static <T> boolean differ(Optional<T> one, Optional<T> other) {
        return one.isPresent() && other.isPresent() && !one.equals(other);
    }

    private static Person withoutMail(NetId netid) {
        return new Person(
                netid, Optional.empty(), NO_MAIL, Optional.empty(), Optional.empty(), Optional.empty(), Map.of());
    }

    /** Returns the missing people who do have an entry, which the filter rejects. */
    private List<NetId> leftOut(Set<NetId> missing) {
        if (filter.isEmpty()) {
            return List.of();
        }
        List<NetId> leftOut = entriesWith(names.netid(), texts(missing), Optional.empty()).stream()
                .flatMap(entry -> netidsIn(entry).stream())
                .filter(missing::contains)
                .distinct()
                .toList();
        if (!leftOut.isEmpty()) {
            warnings.add("people.ldap.filter leaves out " + some(leftOut)
                    + "; they get no name, sponsor or address from LDAP, and no address from mail.domain");
        }
        return leftOut;
    }

    private void explainAbsence(Set<NetId> missing) {
        if (missing.isEmpty()) {
            return;
        }
        if (otherSubtrees == null) {
            Filter anyone = new EqualsFilter(names.netid(), texts(missing).get(0));
            otherSubtrees = servers.ask(server -> server.references(base, anyone));
        }
        if (!otherSubtrees.isEmpty()) {
            warnings.add("LDAP has no entry for " + some(missing) + pointerTo(otherSubtrees));
        }
    }

    private static String pointerTo(List<String> references) {
        return references.isEmpty()
                ? ""
                : "; the server refers to " + some(references) + ", which is not searched; for a whole Active Directory"
                        + " forest, set people.ldap.url to the global catalog, on port 3268 (3269 for ldaps)";
    }

    private static List<String> texts(Collection<NetId> netids) {
        return netids.stream().map(NetId::toString).toList();
    }

    @Override
    public List<Person> findByUid(Collection<String> uids) {
        return acceptedWith(names.uid(), uids).stream()
                .flatMap(entry -> mainNetid(entry).map(netid -> person(netid, entry)).stream())
                .toList();
    }

    /**
     * Returns the entries that match the filter. A copy lacks what a filter tests, such as {@code nsAccountLock}, so it
     * counts only for a person who has no other entry.
     */
    private List<LdapEntry> acceptedWith(String attribute, Collection<String> wanted) {
        List<LdapEntry> matching = entriesWith(attribute, wanted, filter);
        Set<NetId> withOriginal = netidsOfOriginals(matching);
        List<NetId> onlyCopied = matching.stream()
                .flatMap(entry -> netidsIn(entry).stream())
                .filter(netid -> !withOriginal.contains(netid))
                .toList();
        if (filter.isPresent()) {
            withOriginal.addAll(netidsOfOriginals(entriesWith(names.netid(), texts(onlyCopied), Optional.empty())));
        }
        return matching.stream()
                .filter(entry -> !entry.isCopy() || Collections.disjoint(withOriginal, netidsIn(entry)))
                .toList();
    }

    private Set<NetId> netidsOfOriginals(List<LdapEntry> entries) {
        return entries.stream()
                .filter(entry -> !entry.isCopy())
                .flatMap(entry -> netidsIn(entry).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private List<LdapEntry> entriesWith(String attribute, Collection<String> wanted, Optional<String> condition) {
        List<String> values = List.copyOf(wanted);
        // Entries are keyed by DN, so that an entry found twice counts once, and the server's order does not matter.
        Map<String, SearchResult> entries = new TreeMap<>();
        for (int from = 0; from < values.size(); from += BATCH) {
            OrFilter anyOf = new OrFilter();
            values.subList(from, Math.min(values.size(), from + BATCH))
                    .forEach(value -> anyOf.or(new EqualsFilter(attribute, value)));
            Filter search = condition
                    .<Filter>map(text -> new AndFilter().and(anyOf).and(new HardcodedFilter(text)))
                    .orElse(anyOf);
            servers.ask(server -> server.search(search, attributes.wanted()))
                    .forEach(entry -> entries.put(entry.getNameInNamespace(), entry));
        }
        return entries.values().stream().map(attributes::entryOf).toList();
    }

    private Person person(NetId netid, LdapEntry entry) {
        List<String> sponsors = names.sponsor().map(entry::values).orElse(List.of());
        if (sponsors.size() > 1) {
            warnings.add("LDAP gives " + netid + " several sponsors; the first, " + sponsors.get(0) + ", is used");
        }
        Map<String, NetId> clusterSponsors = new LinkedHashMap<>();
        names.clusterSponsor().stream()
                .flatMap(attribute -> entry.values(attribute).stream())
                .flatMap(value -> CLUSTER_SPONSOR.matcher(value).results())
                .forEach(match -> clusterSponsors.putIfAbsent(
                        match.group(1), match.group(2).equals("USER") ? netid : NetId.of(match.group(2))));
        return new Person(
                netid,
                entry.first(names.name()),
                entry.first(names.email()),
                entry.first(names.uid()),
                names.department().flatMap(entry::first),
                sponsors.stream().findFirst().flatMap(this::netidOf),
                clusterSponsors);
    }

    private Optional<NetId> netidOf(String netidOrDn) {
        try {
            return netidOrDn.contains("=")
                    ? managers.computeIfAbsent(new LdapName(netidOrDn), this::netidAt)
                    : Optional.of(NetId.of(netidOrDn));
        } catch (InvalidNameException | IllegalArgumentException e) {
            return Optional.of(NetId.of(netidOrDn));
        }
    }

    private Optional<NetId> netidAt(LdapName dn) {
        Rdn own = dn.getRdn(dn.size() - 1);
        if (own.getType().equalsIgnoreCase(names.netid())) {
            return Optional.of(NetId.of(own.getValue().toString()));
        }
        Optional<NetId> netid = servers.ask(server -> server.read(dn, attributes.wanted()))
                .map(attributes::entryOf)
                .flatMap(this::mainNetid);
        if (netid.isEmpty()) {
            List<String> references = servers.ask(server -> server.references(dn, new PresentFilter(names.netid())));
            warnings.add("LDAP names " + dn + " as a sponsor, but has no " + names.netid() + " there"
                    + pointerTo(references));
        }
        return netid;
    }

    private List<NetId> netidsIn(LdapEntry entry) {
        return entry.values(names.netid()).stream().map(NetId::of).toList();
    }

    /** A renamed person may keep the old NetID as a second value, and values have no order. */
    private Optional<NetId> mainNetid(LdapEntry entry) {
        Optional<String> inDn = entry.valueInDn(names.netid());
        List<String> all = entry.values(names.netid());
        if (inDn.isEmpty() && all.size() > 1) {
            warnings.add("LDAP gives " + entry.dn() + " several NetIDs, and none is in that DN; the first, "
                    + all.get(0) + ", is used");
        }
        return inDn.or(() -> entry.first(names.netid())).map(NetId::of);
    }

    @Override
    public void close() {
        servers.close();
    }
}
