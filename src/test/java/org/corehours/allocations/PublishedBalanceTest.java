package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command on a published file. The file is written out here, because later releases must still read it. */
class PublishedBalanceTest {
    private static final String FILE = """
            {"version":1,"written":"2026-12-02T06:00:00Z","timezone":"America/New_York","complete":true,"allocations":[
            {"name":"science","accounts":["science"],"cluster":null,"qos":null,"label":"NSF 42","source":"file",
            "resource":"cpu-hours","granted-hours":10000,"used-hours":8123.25,"left-hours":1876.75,"at-least":false,
            "as-of":"2026-12-02T06:00:00Z","outlook":"runs-out","runs-out":"2026-12-20","last-day":"2027-06-30",
            "decays":false,"enforced":true,"covers":["chem","science"],"members":["ada","SELF"]}]}
            """.replace("SELF", System.getProperty("user.name"));

    private Site site;

    @BeforeEach
    void publish(@TempDir Path folder) {
        site = new Site(folder).write("balances.json", FILE);
    }

    private Outcome balanceOn(String day, Object... more) {
        return Cli.cli().at(Instant.parse(day + "T12:00:00Z")).run("balance", "--from", site.folder(), more);
    }

    private String proseAfter(String old, String replacement) {
        site.write("balances.json", FILE.replace(old, replacement));
        return balanceOn("2026-12-02").ok().out().replaceAll("\\s+", " ");
    }

    @Test
    void itShowsWhatIsGrantedUsedAndLeftAndHowOldTheFiguresAre() {
        assertThat(Cli.cli()
                        .with(Map.of("COREHOURS_PUBLISHED", site.folder().toString()))
                        .run("balance")
                        .ok()
                        .out())
                .isEqualTo("""
                        science (NSF 42): 1,877 CPU-hours left
                          [#################...] 8,123 of 10,000 used (81%)
                          At the recent pace, it runs out about Dec 20, 2026. Its last day is Jun 30,
                          2027.

                        The figures are from 2026-12-02 01:00, 6 h ago.
                        """);
    }

    @Test
    void theOptionWinsOverTheVariable() {
        assertThat(Cli.cli()
                        .with(Map.of("COREHOURS_PUBLISHED", site.file("missing").toString()))
                        .run("balance", "--from", site.folder())
                        .ok()
                        .out())
                .contains("science");
    }

    @Test
    void anAccountShowsTheAllocationsThatItsJobsCountAgainst() {
        assertThat(proseAfter("\"members\":[", "\"members\":[],\"later-field\":[{},"))
                .isEmpty();
        assertThat(balanceOn("2026-12-02", "--account", "Chem").ok().out()).startsWith("science");
        assertThat(balanceOn("2026-12-02", "--account", "physics").ok().err())
                .contains("has no allocation for the account physics");
        assertThat(balanceOn("2026-12-02", "--account", "").expect(2).err()).contains("--account needs a name");
    }

    @Test
    void jsonHasTheFormOfTheFile() {
        site.write("balances.json", FILE.replace("\"ada\",", ""));

        assertThat(balanceOn("2026-12-02", "--json").ok().out())
                .isEqualTo(site.read("balances.json").replace("\n", "") + "\n");
        assertThat(balanceOn("2026-12-02", "--json", "--account", "physics")
                        .ok()
                        .out())
                .endsWith("\"allocations\":[]}\n");
    }

    @Test
    void oldFiguresAreNotShownAsTodays() {
        assertThat(balanceOn("2026-12-21").ok().out()).contains("It may be used up by now", "19.2 days ago");
        assertThat(balanceOn("2027-06-30").ok().out()).contains("last day is Jun 30");
        assertThat(balanceOn("2027-07-01").ok().out())
                .contains("It ended on Jun 30, 2027.")
                .doesNotContain("run out");
        proseAfter("\"file\"", "\"slurm\"");
        assertThat(balanceOn("2027-07-01").ok().out()).contains("from before Slurm reset the count on Jul 1, 2027");
    }

    @Test
    void aLowerBoundIsMarked() {
        assertThat(proseAfter("\"at-least\":false", "\"at-least\":true"))
                .contains(
                        "at most 1,877 CPU-hours left", "at least 8,123 of 10,000 used", "Some days are not on record");
    }

    @Test
    void theBarIsFullOnlyIfNothingIsLeft() {
        assertThat(proseAfter("8123.25", "9999.5")).contains("0.5 CPU-hours left [###################.]");
        assertThat(proseAfter("8123.25", "10500")).contains("overspent by 500 CPU-hours [####################]");
    }

    @Test
    void aLabelCannotControlTheTerminal() {
        assertThat(proseAfter("NSF 42", "\\u001b[2J\\nx")).startsWith("science (?[2J?x): ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version":1    | "version":2      | has version 2
            8123.25        | 1e999999999      | balances.json:3: there is no usable "used-hours"
            "used-hours"   | "other"          | there is no usable "used-hours"
            "2026-12-20"   | "soon"           | there is no usable "runs-out"
            ["chem",       | [[],             | there is no usable "covers"
            ["chem",       | [null,           | there is no usable "covers"
            "decays":false | "decays":"no"    | there is no usable "decays"
            ]}]}           | ]                | not valid JSON
            {"version"     | ["version"       | balances.json:1: it is not a JSON object
            """)
    void aDamagedFileIsNamed(String old, String replacement, String message) {
        site.write("balances.json", FILE.replace(old, replacement));

        assertThat(balanceOn("2026-12-02").expect(2).err()).contains("balances.json", message);
    }

    @Test
    void aMissingFileIsNamed() {
        Disk.delete(site.file("balances.json"));

        assertThat(balanceOn("2026-12-02").expect(2).err()).contains("balances.json: no such file");
    }

    @Test
    void theManualsLoginSnippetOnlyReadsTheFolderAndOnlyInAnInteractiveShell() throws IOException {
        site.write(
                "snippet",
                StringUtils.substringBetween(
                        Files.readString(Path.of("docs/balance.md")), "# /etc/profile.d/corehours.sh\n", "```"));
        assertThat(site.write("bin/corehours", "#!/bin/sh\necho \"$*\"; exit 2")
                        .file("bin/corehours")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Map<String, String> variables = Map.of("PATH", site.file("bin") + ":/usr/bin:/bin", "SLURM_JOB_ID", "");
        String source = ". " + site.file("snippet");

        assertThat(Programs.run(variables, "bash", "--norc", "-ic", source).ok().out())
                .isEqualTo("balance --from /srv/corehours-published\n");
        assertThat(Programs.run(variables, "bash", "--norc", "-c", source).ok().out())
                .isEmpty();
    }
}
