package org.corehours.people;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.settings.Address;
import org.corehours.settings.Section;
import org.corehours.usage.NetId;

/** The sources of names, addresses and sponsors. Each fact is taken from the first source that has it.
 *
 * @param mailDomain makes an address of the NetID of a person who has none
 */
public record PeopleSettings(
        List<Source> sources,
        Optional<Path> file,
        Optional<LdapSettings> ldap,
        Map<String, NetId> accounts,
        Optional<AccountPattern> accountPattern,
        Map<NetId, String> names,
        Optional<String> mailDomain) {

    /** A kind of source. */
    public enum Source {
        LDAP,
        FILE,
        ACCOUNT,
        SLURM,
        PASSWD
    }

    /** Whether sponsors come from accounts. An account without a sponsor is then a group of its own. */
    boolean groupsByAccount() {
        return sources.stream().anyMatch(PeopleSettings::isByAccount);
    }

    /** Whether sponsors come only from accounts. Grouping by account is then what the site intends. */
    public boolean onlyByAccount() {
        return groupsByAccount() && sources.stream().allMatch(source -> isByAccount(source) || source == Source.PASSWD);
    }

    public boolean usesTree() {
        return sources.contains(Source.SLURM);
    }

    private static boolean isByAccount(Source source) {
        return source == Source.ACCOUNT || source == Source.SLURM;
    }

    public static PeopleSettings read(Section root) {
        Section section = root.section("people");
        Optional<Path> file = section.file("file");
        Optional<LdapSettings> ldap = LdapSettings.read(section.section("ldap"));
        Map<String, NetId> accounts = new LinkedHashMap<>();
        section.textMap("accounts").forEach((account, sponsor) -> accounts.put(account, section.person(sponsor)));
        Optional<AccountPattern> pattern = section.value(
                "account-pattern",
                "an account's name with {netid} in it once, such as \"pi_{netid}\"",
                AccountPattern::parse);
        List<Source> sources = section.choices("sources", Source.class);
        if (sources.contains(Source.FILE) && file.isEmpty()) {
            section.problem("sources", "names file, but people.file is not set");
        }
        if (sources.contains(Source.LDAP) && ldap.isEmpty()) {
            section.problem("sources", "names ldap, but people.ldap is not set");
        }
        if (sources.isEmpty()) {
            sources = Stream.of(Source.values())
                    .filter(source -> switch (source) {
                        case LDAP -> ldap.isPresent();
                        case FILE -> file.isPresent();
                        case ACCOUNT ->
                            !accounts.isEmpty() || pattern.isPresent() || (ldap.isEmpty() && file.isEmpty());
                        case SLURM, PASSWD -> false;
                    })
                    .toList();
        }
        Map<NetId, String> names = new LinkedHashMap<>();
        section.textMap("names").forEach((netid, name) -> names.put(section.person(netid), name));
        return new PeopleSettings(
                sources,
                file,
                ldap,
                accounts,
                pattern,
                names,
                root.section("mail").value("domain", "a domain such as example.edu", Address::checkedDomain));
    }
}
