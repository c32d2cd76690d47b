package org.corehours.people;

import static org.corehours.platform.Names.some;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.NamingException;
import javax.naming.directory.Attribute;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Failure;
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
    private final Warnings warnings;
    private final Map<LdapName, Optional<NetId>> managers = new HashMap<>();
    private @Nullable List<String> otherSubtrees;

    LdapPeople(LdapSettings settings, Map<String, String> environment, Warnings warnings) {
        this.names = settings.attributes();
        this.base = LdapUtils.newLdapName(settings.base());
        this.filter = settings.filter();
        this.servers = new LdapServers(settings, environment, warnings);
        this.warnings = warnings;
    }

    @Override
    public List<Person> find(Collection<NetId> netids) {
        Set<NetId> wanted = new LinkedHashSet<>(netids);
        Map<NetId, Person> found = new LinkedHashMap<>();
        for (SearchResult entry : entriesWith(names.netid(), texts(wanted), filter)) {
            for (NetId netid :
                    values(entry, names.netid()).stream().map(NetId::of).toList()) {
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
                .flatMap(entry -> values(entry, names.netid()).stream())
                .map(NetId::of)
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
        return entriesWith(names.uid(), uids, filter).stream()
                .flatMap(entry -> first(entry, names.netid()).map(netid -> person(NetId.of(netid), entry)).stream())
                .toList();
    }

    private List<SearchResult> entriesWith(String attribute, Collection<String> wanted, Optional<String> condition) {
        List<String> values = List.copyOf(wanted);
        List<String> attributes = Stream.of(
                        Stream.of(names.netid(), names.name(), names.email(), names.uid()),
                        names.sponsor().stream(),
                        names.clusterSponsor().stream(),
                        names.department().stream())
                .flatMap(Function.identity())
                .toList();
        // Entries are keyed by DN, so that an entry found twice counts once, and the server's order does not matter.
        Map<String, SearchResult> entries = new TreeMap<>();
        for (int from = 0; from < values.size(); from += BATCH) {
            OrFilter anyOf = new OrFilter();
            values.subList(from, Math.min(values.size(), from + BATCH))
                    .forEach(value -> anyOf.or(new EqualsFilter(attribute, value)));
            Filter search = condition
                    .<Filter>map(text -> new AndFilter().and(anyOf).and(new HardcodedFilter(text)))
                    .orElse(anyOf);
            servers.ask(server -> server.search(search, attributes))
                    .forEach(entry -> entries.put(entry.getNameInNamespace(), entry));
        }
        return List.copyOf(entries.values());
    }

    private Person person(NetId netid, SearchResult entry) {
        List<String> sponsors =
                names.sponsor().map(attribute -> values(entry, attribute)).orElse(List.of());
        if (sponsors.size() > 1) {
            warnings.add("LDAP gives " + netid + " several sponsors; the first, " + sponsors.get(0) + ", is used");
        }
        Map<String, NetId> clusterSponsors = new LinkedHashMap<>();
        names.clusterSponsor().stream()
                .flatMap(attribute -> values(entry, attribute).stream())
                .flatMap(value -> CLUSTER_SPONSOR.matcher(value).results())
                .forEach(match -> clusterSponsors.putIfAbsent(
                        match.group(1), match.group(2).equals("USER") ? netid : NetId.of(match.group(2))));
        return new Person(
                netid,
                first(entry, names.name()),
                first(entry, names.email()),
                first(entry, names.uid()),
                names.department().flatMap(attribute -> first(entry, attribute)),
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
        Optional<String> netid = servers.ask(server -> server.read(dn, List.of(names.netid())))
                .flatMap(entry -> first(entry, names.netid()));
        if (netid.isEmpty()) {
            List<String> references = servers.ask(server -> server.references(dn, new PresentFilter(names.netid())));
            warnings.add("LDAP names " + dn + " as a sponsor, but has no " + names.netid() + " there"
                    + pointerTo(references));
        }
        return netid.map(NetId::of);
    }

    private static Optional<String> first(SearchResult entry, String attribute) {
        return values(entry, attribute).stream().findFirst();
    }

    private static List<String> values(SearchResult entry, String name) {
        Attribute attribute = entry.getAttributes().get(name);
        try {
            return attribute == null
                    ? List.of()
                    : Collections.list(attribute.getAll()).stream()
                            .map(value -> value.toString().strip())
                            .filter(value -> !value.isEmpty())
                            .toList();
        } catch (NamingException e) {
            throw Failure.failed("cannot read " + name + " of " + entry.getNameInNamespace() + " from LDAP", e);
        }
    }

    @Override
    public void close() {
        servers.close();
    }
}
