package org.corehours.people;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import org.corehours.settings.Login;
import org.corehours.settings.Section;
import org.corehours.usage.NetId;

/** The directory's servers in the order in which they are tried, and the names of its attributes. */
public record LdapSettings(
        List<String> urls,
        String base,
        Optional<String> filter,
        boolean startTls,
        Optional<Path> caFile,
        Optional<Login> bind,
        Duration timeout,
        Attributes attributes,
        Optional<Canary> canary) {

    /** The sponsor attributes have no default, since at many sites {@code manager} is the line manager. */
    record Attributes(
            String netid,
            String name,
            String email,
            String uid,
            Optional<String> sponsor,
            Optional<String> clusterSponsor,
            Optional<String> department) {

        List<String> all() {
            return Stream.concat(
                            Stream.of(netid, name, email, uid),
                            Stream.of(sponsor, clusterSponsor, department).flatMap(Optional::stream))
                    .toList();
        }
    }

    /**
     * A person whose sponsor is known. Looking this person up shows whether a directory that still answers has changed.
     */
    record Canary(NetId netid, NetId sponsor) {}

    static Optional<LdapSettings> read(Section section) {
        if (section.isEmpty()) {
            return Optional.empty();
        }
        if (section.texts("url").isEmpty()) {
            section.problem("needs url");
        }
        Section names = section.section("attributes");
        Section canary = section.section("canary");
        List<String> urls = section.values(
                "url",
                "a URL such as ldaps://ldap.example.edu, or a list of them",
                matching("(?i)ldaps?://[\\w.:\\[\\]-]+/?"));
        Optional<Login> bind = Login.read(section, "bind-dn");
        LdapSettings ldap = new LdapSettings(
                urls,
                section.value("base", "a DN such as dc=example,dc=edu", LdapSettings::distinguishedName)
                        .orElse(""),
                section.value("filter", "an LDAP filter such as (!(nsAccountLock=true))", LdapFilter::parse),
                section.flag("start-tls", bind.isPresent() && anyIsPlain(urls)),
                section.file("ca-file"),
                bind,
                section.duration("timeout", Duration.ofSeconds(30)),
                new Attributes(
                        attribute(names, "netid").orElse("uid"),
                        attribute(names, "name").orElse("displayName"),
                        attribute(names, "email").orElse("mail"),
                        attribute(names, "uid").orElse("uidNumber"),
                        attribute(names, "sponsor"),
                        attribute(names, "cluster-sponsor"),
                        attribute(names, "department")),
                canary.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Canary(canary.netid("netid"), canary.netid("sponsor"))));
        if (ldap.startTls() && !urls.isEmpty() && !anyIsPlain(urls)) {
            section.problem("start-tls", "cannot go with an ldaps:// URL, which is encrypted already");
        }
        return Optional.of(ldap);
    }

    /** This is true only if the site has written {@code start-tls: false}. */
    public boolean exposesPassword() {
        return bind.isPresent() && !startTls && anyIsPlain(urls);
    }

    private static boolean anyIsPlain(List<String> urls) {
        return !urls.stream().allMatch(LdapSettings::isLdaps);
    }

    static boolean isLdaps(String url) {
        return url.toLowerCase(Locale.ROOT).startsWith("ldaps:");
    }

    private static Optional<String> attribute(Section names, String key) {
        return names.value(key, "an attribute name", matching("[A-Za-z0-9][\\w.;-]*"));
    }

    private static UnaryOperator<String> matching(String pattern) {
        return text -> {
            if (!text.matches(pattern)) {
                throw new IllegalArgumentException();
            }
            return text;
        };
    }

    private static String distinguishedName(String text) {
        try {
            return new LdapName(text).toString();
        } catch (InvalidNameException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
