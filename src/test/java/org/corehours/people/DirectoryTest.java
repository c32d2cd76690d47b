package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.app.SiteSettings;
import org.corehours.ledger.PeopleToday;
import org.corehours.platform.Console;
import org.corehours.platform.Host;
import org.corehours.platform.StopSignal;
import org.corehours.platform.Warnings;
import org.corehours.settings.Address;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Site;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the directory tells reports, allocations and the outbox about accounts. */
class DirectoryTest {
    private static final NetId ADA = NetId.of("ada");
    private static final NetId MARIE = NetId.of("marie");

    private final PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8);
    private final Host host = new Host(
            InputStream.nullInputStream(), nowhere, nowhere, Map.of(), Clock.systemUTC(), false, new StopSignal());
    private final Warnings warnings = new Warnings(new Console(host, true));
    private Site site;
    private FakeTree tree;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        tree = FakeTree.in(site);
    }

    @Test
    void onlyTheTreeGivesAncestors() {
        try (Directory directory = directory("sources: [slurm]")) {
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("alder", "nmr"))
                    .containsExactly("chem", "science", "root");
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("birch", "physics"))
                    .containsExactly("engineering", "root");
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("", "physics"))
                    .containsExactly("root");
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("alder", "closed"))
                    .isEmpty();
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOfAll()).containsExactly("root");
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("alder", "root"))
                    .isEmpty();
        }
        try (Directory directory = directory("sources: [account]")) {
            assertThat(new PeopleToday(directory, Map.of()).ancestorsOf("alder", "nmr"))
                    .isEmpty();
        }
    }

    @Test
    void anAccountsOwnerDoesNotDependOnWhoRunsUnderIt() {
        site.write("people.csv", "netid,sponsor\nada,alan\n");
        try (Directory directory = directory("sources: [file, slurm], file: people.csv")) {
            assertThat(directory.ownerOf("", "nmr")).contains(Party.person(MARIE));
            assertThat(directory.ownerOf("birch", "physics")).contains(Party.person(NetId.of("brunel")));
            assertThat(directory.ownerOf("", "physics")).contains(Party.account("physics"));
        }
        try (Directory directory = directory("file: people.csv")) {
            assertThat(directory.ownerOf("", "nmr")).isEmpty();
        }
    }

    @Test
    void theDepartmentIsTheSponsorsOrElseTheTopOfTheTree() {
        site.write("people.csv", "netid,department\nmarie,Chemistry\nada,Mathematics\n");
        try (LdapServer ldap = new LdapServer(config -> {}).person("brunel", "ou: Bridges");
                Directory directory = directory(
                        "sources: [file, ldap, slurm], file: people.csv, ldap: {url: '%s', base: '%s', attributes: {department: ou}}"
                                .formatted(ldap.url("ldap"), LdapServer.BASE))) {
            assertThat(departmentOf(directory, key("alder", "nmr"))).contains("Chemistry");
            assertThat(departmentOf(directory, key("birch", "physics"))).contains("Bridges");
            assertThat(departmentOf(directory, key("alder", "physics"))).contains("science");
            assertThat(departmentOf(directory, key("alder", "guests"))).contains("guests");
            assertThat(departmentOf(directory, key("alder", "root"))).isEmpty();
            assertThat(departmentOf(directory, key("gone", "physics"))).isEmpty();
        }
    }

    @Test
    void theOtherOwnCoordinatorsGetCopies() {
        try (Directory directory = directory("sources: [slurm]")) {
            assertThat(directory.coSponsorsOf(MARIE, shown("nmr"))).containsExactly(NetId.of("rosalind"));
            assertThat(directory.addressOf(NetId.of("rosalind")).map(Address::mailbox))
                    .contains("rosalind@example.edu");
            assertThat(directory.coSponsorsOf(NetId.of("dean"), shown("nmr"))).isEmpty();
        }
        try (Directory directory = directory("sources: [slurm], accounts: {chem: rosalind}")) {
            assertThat(directory.coSponsorsOf(NetId.of("rosalind"), shown("nmr")))
                    .containsExactly(MARIE);
        }
        try (Directory directory = directory("sources: [slurm], accounts: {chem: boss}")) {
            assertThat(directory.coSponsorsOf(NetId.of("boss"), shown("nmr"))).isEmpty();
        }
        assertThat(warnings.all()).isEmpty();
    }

    @Test
    void noCopyShowsACoordinatorTheJobsOfAnotherAccount() {
        try (Directory directory = directory("sources: [slurm], accounts: {guests: marie}")) {
            assertThat(directory.coSponsorsOf(MARIE, shown("chem", "guests"))).isEmpty();
            assertThat(directory.coSponsorsOf(
                            MARIE, new ShownAccounts(shown("chem").current(), Set.of("guests"), false)))
                    .isEmpty();
            assertThat(directory.coSponsorsOf(
                            MARIE, new ShownAccounts(shown("chem").current(), Set.of(), true)))
                    .isEmpty();
        }
        assertThat(warnings.all())
                .singleElement()
                .asString()
                .contains("rosalind gets no copy of the report for marie", "under guests,");
    }

    @Test
    void onlySlurmCanMakeItCertainThatAnEntryIsWrong() {
        String people = "accounts: {guests: a, phisics: b}";
        try (Directory directory = directory(people)) {
            assertThat(directory.certainRemarks(List.of()))
                    .singleElement()
                    .asString()
                    .endsWith("no such account: phisics");
        }
        new FakeSlurm(site).sacctmgr("exit 1");
        try (Directory directory = directory(people)) {
            assertThat(directory.certainRemarks(List.of())).isEmpty();
        }
    }

    private Directory directory(String people) {
        tree.people(people, "mail: {domain: example.edu}");
        Directory directory = new Directory(SiteSettings.FILE.find(site.folder(), null), host, warnings);
        directory.addUsers(List.of(ADA));
        return directory;
    }

    private static UsageKey key(String cluster, String account) {
        return new UsageKey(cluster, "cpu", ADA, account);
    }

    private static Optional<String> departmentOf(Directory directory, UsageKey key) {
        return directory.departmentOf(key, directory.sponsorOf(key));
    }

    private static ShownAccounts shown(String... accounts) {
        return new ShownAccounts(
                Stream.of(accounts)
                        .map(account -> new ShownAccounts.OnCluster("alder", account))
                        .toList(),
                Set.of(),
                false);
    }
}
