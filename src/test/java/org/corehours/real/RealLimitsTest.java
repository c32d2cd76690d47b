package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.records.text.Tres;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A limit on one GPU model, a limit that a QOS overrides, and a controller that has stopped. */
@Tag("real")
@Tag("slurm")
class RealLimitsTest {
    private final SlurmLab lab = SlurmLab.shared();
    private Site site;

    @BeforeEach
    void createAccount(@TempDir Path folder) {
        sacctmgr("add qos award GrpTRESMins=billing=60000");
        sacctmgr("add account lasers");
        sacctmgr("add user labpi2 account=lasers qos=award");
        site = new Site(folder).settings("""
                site: {timezone: UTC}
                accounting: {sacct: %s}
                people: {accounts: {lasers: labpi2}}
                allocations: {slurm: true}
                """.formatted(lab.program("sacct")));
    }

    @Test
    void aLimitOnOneGpuModelIsShownWithSlurmsCounter() {
        sacctmgr("modify account lasers where cluster=alpha set GrpTRESMins=gres/gpu:a100=6000");
        runJob(1, 16, "--gres=gpu:a100:8");
        SlurmLab.await("the counter to move", () -> counter("gres/gpu:a100") >= 2);

        report();

        assertThat(site.csv("out/allocation-use.csv"))
                .filteredOn(row -> row.get("source").equals("slurm"))
                .extracting(
                        row -> row.get("resource") + " " + Math.round(Double.parseDouble(row.get("used-hours")) * 60))
                .containsExactly("gpu-hours:a100 " + counter("gres/gpu:a100"));
        assertThat(site.prose("labpi2")).containsPattern("lasers on alpha: [\\d.]+ of 100 A100-hours");
    }

    @Test
    void anAccountsLimitThatAQosOverridesStopsNoJobAndLeadsNoMail() {
        sacctmgr("modify account lasers where cluster=alpha set GrpTRESMins=billing=1");
        runJob(1, 3, "--gres=gpu:8");
        SlurmLab.await("the limit to be passed", () -> counter("billing") > 1);
        runJob(2, 1, "--gres=gpu:1");

        report();

        assertThat(site.prose("labpi2"))
                .contains("It is overspent by", "Slurm does not stop jobs at this limit")
                .doesNotContain("The allocation lasers");
        assertThat(corehours("check").out())
                .containsPattern("for any job.*billing of the account lasers \\(QOS award\\)");
    }

    @Test
    void aStoppedControllerCostsOnlyItsOwnLimits() {
        sacctmgr("modify account lasers set GrpTRESMins=cpu=6000");
        runJob(1, 1, "--gres=gpu:1");
        report();
        assertThat(clustersWithLimits()).containsOnly("alpha", "beta");

        lab.verb("stop-beta");
        try {
            assertThat(report().err()).contains("Slurm's limits are left out of the reports for beta");
            assertThat(clustersWithLimits()).containsOnly("alpha");
            assertThat(site.prose("labpi2")).containsPattern("lasers on alpha: [\\d.]+ of 100 CPU-hours");
        } finally {
            lab.verb("up");
        }
    }

    private List<String> clustersWithLimits() {
        return site.csv("out/allocation-use.csv").stream()
                .map(row -> row.get("cluster"))
                .toList();
    }

    private void sacctmgr(String words) {
        lab.run("sacctmgr", "-i", words.split(" ")).ok();
    }

    private long counter(String tres) {
        String counters = lab.run("sshare", "-nP", "-A", "lasers", "-o", "GrpTRESRaw")
                .ok()
                .out();
        return NumberUtils.toLong(
                Tres.valueOf(tres, counters.lines().findFirst().orElse("")));
    }

    /** Returns when the database has this many completed jobs of the account. */
    private void runJob(int number, int seconds, String gpus) {
        SlurmLab.await(
                "the job to be accepted",
                () -> lab.runAs(
                                        "labpi2",
                                        "sbatch",
                                        "-A",
                                        "lasers",
                                        "--qos=award",
                                        "-p",
                                        "gpu",
                                        gpus,
                                        "--mem=1G",
                                        "-t",
                                        2,
                                        "-o",
                                        "/dev/null",
                                        "--wrap",
                                        "sleep " + seconds)
                                .exit()
                        == 0);
        SlurmLab.await(
                "the job's record",
                () -> lab.run(
                                        "sacct",
                                        "-nX",
                                        "-a",
                                        "-A",
                                        "lasers",
                                        "-s",
                                        "CD",
                                        "-S",
                                        "now-1hour",
                                        "-E",
                                        "now",
                                        "-o",
                                        "JobID")
                                .out()
                                .lines()
                                .count()
                        == number);
    }

    private Outcome report() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return corehours(
                        "report",
                        "sponsors",
                        "--out",
                        site.file("out"),
                        "--start",
                        today.minusDays(1),
                        "--end",
                        today.plusDays(1),
                        "--refresh")
                .ok();
    }

    private Outcome corehours(Object... words) {
        return lab.run(Cli.words(Programs.corehoursCommand(), words, "--basepath", site.folder()));
    }

    /** Other tests count the lab's jobs and accounts. */
    @AfterEach
    void leaveNoTrace() {
        lab.sql("DELETE FROM alpha_job_table WHERE account = 'lasers'");
        lab.run("sacctmgr", "-i", "delete", "user", "labpi2");
        lab.run("sacctmgr", "-i", "delete", "account", "lasers");
        lab.run("sacctmgr", "-i", "delete", "qos", "award");
    }
}
