package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who is whose sponsor, and who has an address. */
class PeopleTest {
    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    @Test
    void onePersonAppearsUnderTheSponsorOfEachAccountAndNeitherSeesTheOthersJobs() {
        site.jobs(
                        job("ada").hours(111),
                        job("ada").hours(222).with("Account", "chem"),
                        job("bob").hours(300))
                .settings("people: {accounts: {PHYS: grace, chem: marie}}")
                .report("sponsors")
                .ok();
        assertThat(rows("sponsor", "netid", "cpu-hours", "CPU-rank"))
                .containsExactly("grace bob 1200 2/2", "grace ada 444 1/2", "marie ada 888 1/2");
        assertThat(site.prose("grace")).contains("444").doesNotContain("888", "chem");
        assertThat(site.prose("marie")).contains("888").doesNotContain("444", "bob");
    }

    @Test
    void anAccountWithoutASponsorIsAGroupButNoRecipient() {
        String out = site.jobs(job("ada"))
                .settings("mail: {domain: example.edu}")
                .report("sponsors")
                .ok()
                .out();
        assertThat(rows("sponsor", "netid")).containsExactly("phys ada");
        assertThat(out).contains("To: nobody (this Slurm account").doesNotContain("phys@");
    }

    @Test
    void theOrderOfTheSourcesDecidesTheSponsor() {
        site.jobs(job("ada"), job("bob")).write("people.csv", "netid,sponsor\nada,alan\nbob,\n");
        String settings = "people: {file: people.csv, accounts: {phys: grace}%s}";
        site.settings(settings.formatted("")).report("sponsors").ok();
        assertThat(rows("sponsor", "netid")).containsExactly("alan ada", "grace bob");
        site.settings(settings.formatted(", sources: [account, file]"))
                .report("sponsors")
                .ok();
        assertThat(rows("sponsor", "netid")).containsExactly("grace ada", "grace bob");
    }

    @Test
    void aRowWithAClusterGivesTheSponsorThereAlsoUnderAnAlias() {
        site.jobs(job("ada"), job("ada").with("Cluster", "birch"), job("ada").with("Cluster", "larch"))
                .write("people.csv", "netid,sponsor,cluster\nada,grace,\nada,alan,Birch\nada,emmy,larch2\n")
                .settings("people: {file: people.csv}\nclusters: {larch: {aliases: [larch2]}}")
                .report("sponsors")
                .ok();
        assertThat(rows("cluster", "sponsor")).containsExactly("alder grace", "birch alan", "larch emmy");
    }

    @Test
    void twoNamesOfOneClusterCannotGiveTwoSponsors() {
        String err = site.jobs(job("ada"))
                .write("people.csv", "netid,sponsor,cluster\nada,alan,larch\nada,emmy,larch2\n")
                .settings("people: {file: people.csv}\nclusters: {larch: {aliases: [larch2]}}")
                .report("sponsors")
                .expect(2)
                .err();
        assertThat(err).contains("people.csv:3: contradicts line 2 about the sponsor of ada");
    }

    @Test
    void addressesAreNotGuessed() {
        String out = site.jobs(job("a"), job("b"), job("c"), job("d"), job("e"), job("f").with("Account", "chem"))
                .write("people.csv", """
                        netid,email,sponsor
                        a,,hasrow
                        b,,a
                        c,,mistyped
                        d,,own
                        e,,broken
                        hasrow,,
                        own,Own.Address@example.org,
                        broken,not an address,
                        """)
                .settings("people: {file: people.csv, accounts: {chem: named}}\nmail: {domain: example.edu}")
                .report("sponsors")
                .ok()
                .out();
        assertThat(out.lines().filter(line -> line.startsWith("To: ") && line.contains("@")))
                .containsExactlyInAnyOrder(
                        "To: hasrow@example.edu",
                        "To: a@example.edu",
                        "To: named@example.edu",
                        "To: Own.Address@example.org");
        assertThat(rows("sponsor")).contains("mistyped", "broken");
    }

    @Test
    void netidsMatchInAnyLetterCase() {
        site.jobs(job("ada"), job("ADA"), job("bob"))
                .write("people.csv", "netid,name,sponsor\nAda,Ada Byron,GRACE\nBOB,Bob Kahn,Grace\n")
                .settings("people: {file: people.csv, names: {Bob: Robert Kahn}}")
                .report("sponsors")
                .ok();
        assertThat(rows("sponsor", "name", "jobs")).containsExactly("grace Ada Byron 2", "grace Robert Kahn 1");
    }

    @Test
    void someoneWithoutASponsorStaysInTheTotalsAndGetsAReport() {
        site.jobs(job("ada"), job("bob"), job(""))
                .write("people.csv", "netid,sponsor\nada,grace\n")
                .settings("people: {file: people.csv}\nmail: {domain: example.edu}");
        assertThat(site.report("users", "--start", "2026-11-01", "--end", "2026-11-30")
                        .ok()
                        .out())
                .contains("To: bob@example.edu")
                .doesNotContain("(unknown)@");
        assertThat(rows("netid")).containsExactlyInAnyOrder("ada", "bob", "(unknown)");
        assertThat(site.summary().get("unsponsored").toString()).contains("bob");
    }

    private List<String> rows(String... columns) {
        return site.usage().stream()
                .map(row ->
                        String.join(" ", List.of(columns).stream().map(row::get).toList()))
                .toList();
    }

    private static Job job(String user) {
        return Job.of(user, "2026-11-10");
    }
}
