package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.people.FakeTree.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sponsors by account: from Slurm's tree, and from the accounts' names. */
class AccountTreeTest {
    private static final String DOMAIN = "mail: {domain: example.edu}";

    private Site site;
    private FakeTree tree;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).jobs(job("ada", "alder", "physics"));
        tree = FakeTree.in(site);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-22.05", "slurm-26.05"})
    void recordedAnswersGiveEachAccountItsNearestCoordinator(String version) throws IOException {
        for (String name : List.of("assoc.txt", "account-withcoord.txt")) {
            site.write(name, Files.readAllBytes(Path.of("src/test/resources/account-tree", version, name)));
        }
        site.jobs(
                job("a", "alpha", "physics"),
                job("a", "alpha", "chem"),
                job("b", "beta", "ml"),
                job("c", "beta", "x_gpu"));
        Outcome outcome =
                tree.people("sources: [slurm]", DOMAIN).report("sponsors").ok();
        assertThat(tree.sponsors())
                .containsExactlyInAnyOrder(
                        "alpha physics labpi1", "alpha chem labcho", "beta ml labdmitri_long", "beta x_gpu x_gpu");
        assertThat(addresses(outcome))
                .containsExactlyInAnyOrder("labpi1@example.edu", "labcho@example.edu", "labdmitri_long@example.edu");
        assertThat(site.read("asked").lines()).containsExactly("assoc", "account");
    }

    @Test
    void eachClusterHasItsOwnTreeAlsoUnderAnAlias() {
        site.jobs(job("a", "alder", "physics"), job("a", "birch", "physics"), job("b", "alder", "NMR"));
        tree.people("sources: [slurm]", "clusters: {Big: {aliases: [birch]}}")
                .report("sponsors")
                .ok();
        assertThat(tree.sponsors())
                .containsExactlyInAnyOrder("alder physics dean", "Big physics brunel", "alder NMR marie");
    }

    @Test
    void aClusterThatIsGoneInheritsOnlyWhatAllTreesAgreeOn() {
        site.jobs(job("a", "gone", "physics"), job("a", "gone", "nmr"), job("a", "alder", "closed"));
        String err = tree.people("sources: [slurm]").report("sponsors").ok().err();
        assertThat(tree.sponsors())
                .containsExactlyInAnyOrder("gone physics physics", "gone nmr marie", "alder closed closed");
        assertThat(err).contains("only people.accounts can give them a sponsor: closed\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sources: [slurm]|helper",
                "sources: [slurm], accounts: {science: boss}|helper",
                "sources: [slurm], account-pattern: \"PI_{netid}\"|emmy",
                "sources: [slurm], account-pattern: \"pi_{netid}\", accounts: {pi_emmy: boss}|boss",
                "sources: [account, slurm], accounts: {pi_emmy: boss}|boss",
                "accounts: {pi_emmy: boss}|emmy_gpu",
                "account-pattern: \"pi_{netid}\"|emmy_gpu",
                "account-pattern: \"{netid}_gpu\"|emmy"
            })
    void anEntryComesBeforeThePatternAndTheCoordinatorAndOnlyTheTreeInherits(String people, String sponsor) {
        site.jobs(job("a", "alder", "emmy_gpu"));
        tree.people(people).report("sponsors").ok();
        assertThat(tree.sponsors()).containsExactly("alder emmy_gpu " + sponsor);
        assertThat(Files.exists(site.file("asked"))).isEqualTo(people.contains("slurm"));
    }

    @Test
    void aCoordinatorOfRootSponsorsOnlyWhatTheSettingsSay() {
        site.jobs(job("a", "alder", "guests"), job("b", "alder", "root"), job("c", "alder", "chem"))
                .write(
                        "account-withcoord.txt",
                        site.read("account-withcoord.txt")
                                .replaceAll("(?m)\\|(?!Coord)", "|desk,")
                                .replace(",\n", "\n"));

        assertThat(addresses(tree.people("sources: [slurm]", DOMAIN)
                        .report("sponsors")
                        .ok()))
                .containsExactly("marie@example.edu");
        assertThat(tree.sponsors())
                .containsExactlyInAnyOrder("alder guests guests", "alder root root", "alder chem marie");

        tree.people("sources: [slurm], accounts: {root: desk}")
                .report("sponsors")
                .ok();
        assertThat(tree.sponsors())
                .containsExactlyInAnyOrder("alder guests desk", "alder root desk", "alder chem marie");
    }

    @Test
    void sponsorsByAccountAreLookedUpInTheOtherSources() {
        site.jobs(job("a", "alder", "pi_emmy"), job("a", "alder", "chem"))
                .write("people.csv", "netid,email\nemmy,noether@example.org\nmarie,curie@example.org\n");
        Outcome outcome = tree.people(
                        "sources: [slurm, file], file: people.csv, account-pattern: \"pi_{netid}\"", DOMAIN)
                .report("sponsors")
                .ok();
        assertThat(addresses(outcome)).containsExactlyInAnyOrder("noether@example.org", "curie@example.org");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pi_", "{netid}_{netid}", "pi_{user}", "*_{netid}"})
    void aPatternNeedsItsPlaceholderOnce(String pattern) {
        assertThat(tree.people("account-pattern: \"" + pattern + "\"")
                        .report("sponsors")
                        .expect(2)
                        .err())
                .contains("site.yml:", "people.account-pattern must be an account's name with {netid} in it once");
    }

    @Test
    void aFailingSacctmgrFailsTheRun() {
        new FakeSlurm(site).sacctmgr("echo 'sacctmgr: error: no slurmdbd' >&2; exit 1");
        assertThat(tree.people("sources: [slurm]").report("sponsors").expect(1).err())
                .contains("sacctmgr failed", "no slurmdbd");
        assertThat(site.file("out/usage.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "assoc.txt;(?s).*;'';cannot read line 1 of the answer to sacctmgr show assoc",
                "assoc.txt;alder.chem..science;alder|ch;cannot read line 6",
                "assoc.txt;(?m)^(alder|birch).*\\n;'';does not show any account",
                "assoc.txt;alder.science..root\\n;'';up to root on alder",
                "assoc.txt;science..root;science||nmr;up to root on alder",
                "account-withcoord.txt;chem.*\\n;'';the coordinators of the account chem",
                "account-withcoord.txt;Coord Accounts;Org;cannot read line 1 of the answer to sacctmgr show account"
            })
    void anAnswerWithHolesFailsTheRun(String file, String part, String replacement, String error) {
        site.write(file, site.read(file).replaceAll(part, replacement));
        assertThat(tree.people("sources: [slurm]").report("sponsors").expect(1).err())
                .contains(error);
    }

    @Test
    void entriesThatNothingFallsUnderAreNamed() {
        String accounts = "accounts: {Science: a, guests: b, phisics: c}";
        assertThat(tree.people("sources: [slurm], " + accounts)
                        .report("sponsors")
                        .ok()
                        .err())
                .contains(
                        "Slurm has no such account: phisics\n",
                        "falls under these entries of people.accounts: guests\n");
        tree.people(accounts).report("sponsors").ok();
        assertThat(site.summary().get("warnings").toString()).contains("people.accounts: Science, guests, phisics");
        site.write("people.csv", "netid\nada\n");
        assertThat(tree.people("sources: [file], file: people.csv, " + accounts)
                        .report("sponsors")
                        .ok()
                        .err())
                .contains("have no effect")
                .doesNotContain("phisics");
    }

    @Test
    void sourcesThatDisagreeAreNamedUpToALimit() {
        List<String> users = IntStream.range(10, 23).mapToObj(n -> "u" + n).toList();
        site.jobs(users.stream().map(user -> job(user, "alder", "physics")).toList())
                .write(
                        "people.csv",
                        users.stream()
                                .skip(1)
                                .map(user -> user + ",alan\n")
                                .collect(Collectors.joining("", "netid,sponsor\nu10,DEAN\n", "")));
        assertThat(tree.people("sources: [file, slurm], file: people.csv")
                        .report("sponsors")
                        .ok()
                        .err())
                .contains(
                        "sponsor of u11 under the account physics: file says alan, slurm says dean; the first is used",
                        "in 2 more cases")
                .doesNotContain("sponsor of u10", "sponsor of u21");
    }

    private static List<String> addresses(Outcome outcome) {
        return outcome.out()
                .lines()
                .filter(line -> line.startsWith("To: ") && line.contains("@"))
                .map(line -> line.substring(4))
                .toList();
    }
}
