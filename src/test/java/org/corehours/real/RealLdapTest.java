package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.corehours.testing.LdapServer.BASE;
import static org.corehours.testing.Programs.corehoursCommand;

import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPSearchException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.Slapd;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("real")
class RealLdapTest {
    private static final String PEOPLE = """
            dn: dc=example,dc=edu
            objectClass: domain

            dn: uid=ada,dc=example,dc=edu
            objectClass: inetOrgPerson
            cn: Ada Byron
            sn: Byron
            manager: cn=Grace Hopper+uid=grace,dc=example,dc=edu

            dn: uid=bob,dc=example,dc=edu
            objectClass: inetOrgPerson
            cn: Bob Kahn
            sn: Kahn
            manager: uid=locked,dc=example,dc=edu

            dn: cn=Grace Hopper+uid=grace,dc=example,dc=edu
            objectClass: inetOrgPerson
            uid: gmurray
            uid: grace
            sn: Hopper
            mail: hopper@example.edu

            dn: uid=locked,dc=example,dc=edu
            objectClass: inetOrgPerson
            objectClass: extensibleObject
            cn: Locked
            sn: Locked
            nsAccountLock: TRUE

            dn: cn=compat,dc=example,dc=edu
            objectClass: applicationProcess

            dn: uid=locked,cn=compat,dc=example,dc=edu
            objectClass: account

            dn: cn=hpc,dc=example,dc=edu
            objectClass: groupOfNames
            member: uid=ada,dc=example,dc=edu
            member: cn=Grace Hopper+uid=grace,dc=example,dc=edu

            dn: ou=elsewhere,dc=example,dc=edu
            objectClass: referral
            objectClass: extensibleObject
            ref: %s/ou=elsewhere,dc=example,dc=edu
            """;

    private static final String MODULES = """
            include /etc/ldap/schema/dyngroup.schema
            moduleload dynlist
            attributetype ( 2.16.840.1.113730.3.1.610 NAME 'nsAccountLock' EQUALITY caseIgnoreMatch
              SYNTAX 1.3.6.1.4.1.1466.115.121.1.15 )
            """;
    private static final String DYNLIST =
            "overlay dynlist\ndynlist-attrset groupOfURLs memberURL member+memberOf@groupOfNames";
    private static final String MANAGERS = "attributes: {sponsor: manager}";

    private final String elsewhere = "ldap://127.0.0.1:" + Programs.freePort();

    @TempDir
    Path folder;

    private Site site;

    @BeforeEach
    void createSite() {
        site = new Site(folder);
    }

    @Test
    void aFilterOnDynlistsMemberOfMatchesTheMembersAndAReferralIsOnlyNamed() throws IOException {
        Outcome outcome = sponsorReports("", MANAGERS, "filter: (memberOf=cn=hpc," + BASE + ")");
        assertThat(people()).containsExactly("ada/ada/grace", "bob/bob/", "cy/cy/");
        assertThat(outcome.err())
                .contains("filter leaves out bob;", "no entry for cy; the server refers to " + elsewhere);
    }

    @Test
    void aLockedSponsorsCopyInCompatGetsNoMail() throws IOException {
        Outcome outcome = sponsorReports("", MANAGERS, "filter: (!(nsAccountLock=true))");
        assertThat(outcome.out()).contains("To: hopper@example.edu").doesNotContain("locked@example.edu");
        assertThat(outcome.err()).contains("filter leaves out locked;");
    }

    @Test
    void aliasesAndOidsGiveTheirAttributesAndOfTwoUidsTheOneInTheDnCounts() throws IOException {
        Outcome outcome = sponsorReports(
                "",
                "attributes: {netid: userid, name: commonName, email: rfc822Mailbox, sponsor: 0.9.2342.19200300.100.1.10}");
        assertThat(people()).containsExactly("ada/Ada Byron/grace", "bob/Bob Kahn/locked", "cy/cy/");
        assertThat(outcome.out()).contains("To: hopper@example.edu");
    }

    /** getent is asked between two searches, and answers only when the server has dropped the connection. */
    @Test
    void aConnectionThatWasDroppedWhileIdleIsOpenedAgain() throws IOException {
        ScriptFile.write(site.file("getent"), """
                #!/bin/sh
                cd "${0%/*}"
                timeout 60 sh -c 'until grep -q idletimeout slapd.log; do sleep 0.2; done'
                echo ada:x:1002:100::/home/ada:/bin/sh
                """);
        Outcome outcome = sponsorReports("idletimeout 2", MANAGERS + "\n  sources: [ldap, passwd]");
        assertThat(site.read("slapd.log")).containsPattern("(?s)idletimeout.*\\(uid=grace\\)");
        assertThat(outcome.out()).contains("To: hopper@example.edu");
    }

    private Outcome sponsorReports(String serverSetting, String... ldapSettings) throws IOException {
        site.write("people.ldif", PEOPLE.formatted(elsewhere))
                .jobs(Stream.of("ada", "bob", "cy")
                        .map(user -> Job.of(user, "2026-11-10"))
                        .toList());
        try (Slapd slapd = Slapd.start(site, MODULES + serverSetting, DYNLIST)) {
            site.settings(LdapServer.settings(slapd.url(), ldapSettings)
                    + FakeSlurm.in(site).settings()
                    + "mail: {host: 127.0.0.1, port: " + Programs.freePort() + ", domain: example.edu}\n");
            return Programs.run(
                            "env",
                            "PATH=" + folder + ":" + System.getenv("PATH"),
                            corehoursCommand(),
                            site.reportArguments("sponsors", "--start", "2026-11-01", "--end", "2026-11-30"),
                            "--out",
                            site.file("out"))
                    .ok();
        }
    }

    private List<String> people() {
        return site.usage().stream()
                .map(row -> row.get("netid") + "/" + row.get("name") + "/" + row.get("sponsor"))
                .sorted()
                .toList();
    }

    @Test
    void openLdapWithItsDefaultSizeLimitGivesTheSameTableAsPeopleCsv() throws Exception {
        Programs.run("src/test/tools/make-site", folder, "--jobs", 20_000, "--users", 2000)
                .ok();
        String fromFile = usage(site);
        assertThat(site.summary().get("users").asInt()).isGreaterThan(1000);

        try (Slapd slapd = Slapd.start(site, "", "")) {
            String url = slapd.url();
            assertThat(listEveryone(slapd).getResultCode()).isEqualTo(ResultCode.SIZE_LIMIT_EXCEEDED);
            String people = LdapServer.settings(url, "attributes: {sponsor: manager, cluster-sponsor: description}");
            site.settings(site.read("site.yml").replaceFirst("people:\n(  .*\n)+", people));
            assertThat(site.read("site.yml")).doesNotContain("people.csv");
            assertThat(usage(site)).isEqualTo(fromFile);
            Programs.run("src/test/tools/reference", folder, "--check", site.file("out/usage.csv"))
                    .ok();
            assertOnlyEvenUidsAreKnown(site, url, people);
        }
    }

    /** By the bit test that Active Directory needs for disabled accounts, and from the second server of a list. */
    private static void assertOnlyEvenUidsAreKnown(Site site, String url, String people) {
        String filtered = LdapServer.settings(
                "[ldap://127.0.0.1:" + Programs.freePort() + ", " + url + "]",
                "filter: (!(uidNumber:1.2.840.113556.1.4.803:=1))",
                "attributes: {sponsor: manager}");
        usage(site.settings(site.read("site.yml").replace(people, filtered)));
        Map<String, Integer> uids = site.csv("people.csv").stream()
                .collect(
                        Collectors.toMap(row -> row.get("netid"), row -> Integer.valueOf(row.get("uid")), (a, b) -> a));
        assertThat(site.usage())
                .filteredOn(row -> !row.get("sponsor").isEmpty())
                .hasSizeGreaterThan(100)
                .allMatch(row -> uids.get(row.get("netid")) % 2 == 0);
    }

    private static String usage(Site site) {
        Programs.run(
                        corehoursCommand(),
                        site.reportArguments("sponsors", "--start", "2026-09-01", "--end", "2026-11-30"),
                        "--quiet",
                        "--out",
                        site.file("out"))
                .ok();
        return site.read("out/usage.csv");
    }

    private static LDAPSearchException listEveryone(Slapd slapd) throws LDAPException {
        try (var connection = new LDAPConnection("127.0.0.1", slapd.port())) {
            return catchThrowableOfType(
                    LDAPSearchException.class, () -> connection.search(BASE, SearchScope.SUB, "(uid=*)"));
        }
    }
}
