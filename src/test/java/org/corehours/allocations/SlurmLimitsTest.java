package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GrpTRESMins limits, from what Slurm 26.05 printed. */
class SlurmLimitsTest {
    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void createSite(@TempDir Path folder) throws IOException {
        site = new Site(folder);
        slurm = Recorded.slurm(site);
        site.settings(slurm.settings() + """
   site: {timezone: UTC}
   people: {accounts: {exp: dean, x_plain: grace, x_spent: alan, x_grant: ada, chem: marie}}
   allocations: {slurm: true}
   """);
    }

    @Test
    void theFiguresAreSlurmsOwnCounters() {
        site.report("sponsors", "--months=1").ok();
        assertThat(site.csv("out/allocation-use.csv"))
                .extracting(row -> String.join(
                        " ",
                        row.get("source").equals("slurm") ? row.get("account") : row.get("source"),
                        row.get("cluster"),
                        row.get("resource"),
                        minutes(row.get("used-hours")),
                        minutes(row.get("granted-hours"))))
                .contains(
                        "exp alpha billing-hours 377 500000",
                        "exp alpha gpu-hours 1 6000",
                        "x_plain alpha billing-hours 60 20000",
                        "exp beta billing-hours 9 500000",
                        "qos:grant beta billing-hours 8 100000");
        assertThat(site.prose("grace"))
                .contains("x_plain on alpha: 1 of 333 billing hours", "as of Dec 2, 2026", "It resets on Jan 1, 2027");
        assertThat(site.prose("ada")).contains("QOS grant on beta", "12 accounts share it");
        assertThat(site.prose("marie")).doesNotContain("ALLOCATIONS");
    }

    private static String minutes(String hours) {
        return String.valueOf(Math.round(Double.parseDouble(hours) * 60));
    }

    @Test
    void aCounterThatDecaysHasNoRunOutDate() {
        site.report("sponsors", "--months=1").ok();
        assertThat(site.csv("out/allocation-use.csv"))
                .filteredOn(row ->
                        row.get("cluster").equals("beta") && row.get("source").equals("slurm"))
                .isNotEmpty()
                .allMatch(row -> row.get("runs-out").isEmpty());
    }

    @Test
    void aLimitOfZeroIsNoNews() {
        site.report("sponsors", "--months=1").ok();
        assertThat(site.read("out/digest.txt")).doesNotContain("x_spent on");
    }

    @Test
    void aQosIsShownOnlyToThoseWhoMayUseIt() {
        site.jobs(Stream.of("labpi1", "guest")
                        .map(user -> Job.of(user, "2026-11-03")
                                .with("Cluster", "beta")
                                .with("Account", "x_grant"))
                        .toList())
                .report("users", "--start=2026-11-01", "--end=2026-11-30")
                .ok();
        assertThat(site.prose("labpi1")).contains("QOS grant");
        assertThat(site.prose("guest")).doesNotContain("QOS grant");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
  sshare   | echo 'slurmctld is down' >&2; exit 1 | slurmctld is down
  sshare   | echo nonsense                        | printed no table
  scontrol | echo 'PriorityType = priority/basic' | priority/multifactor
  """)
    void whereTheyCannotBeHadTheReportsGoOutAndTheDigestSaysWhy(String command, String script, String cause) {
        slurm.script(command, script);
        site.report("sponsors", "--months=1").ok();
        assertThat(site.prose("grace")).contains("CPU-hours").doesNotContain("ALLOCATIONS");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " ")).contains("Slurm's limits are left out", cause);
    }

    @Test
    void aControllerThatDoesNotAnswerCostsOnlyItsOwnLimits() {
        slurm.script(
                "sshare",
                "cat %s; case \"$*\" in *'-M alpha '*) ;; *) echo 'no answer' >&2; exit 1;; esac"
                        .formatted(Recorded.FOLDER.resolve("sshare.txt")));
        assertThat(site.report("sponsors", "--months=1").ok().err())
                .contains("left out of the reports for beta", "no answer");
        assertThat(site.csv("out/allocation-use.csv"))
                .extracting(row -> row.get("cluster"))
                .containsOnly("alpha");
    }

    @Test
    void limitsThatSshareHidesAreNotTakenForNone() {
        slurm.script("sshare", "grep -e '^Cluster' -e '|labann|' " + Recorded.FOLDER.resolve("sshare.txt"));
        site.report("sponsors", "--months=1").ok();
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("left out of the reports for alpha: sshare hides other people's accounts");
        assertThat(Cli.corehours("check", "--basepath", site.folder()).out())
                .containsPattern("FAIL +allocations .*PrivateData=usage");
    }

    @Test
    void checkTriesThem() {
        assertThat(Cli.corehours("check", "--basepath", site.folder()).out())
                .containsPattern("ok +allocations .*Slurm");
        slurm.script("sshare", "echo 'slurmctld is down' >&2; exit 1");
        assertThat(Cli.corehours("check", "--basepath", site.folder()).out())
                .containsPattern("allocations .*slurmctld is down");
    }
}
