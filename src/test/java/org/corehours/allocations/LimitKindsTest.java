package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits on one GPU model, limits that no report shows, and limits that Slurm does not enforce. */
class LimitKindsTest {
    private static final Path CASE = Path.of("src/test/resources/cases/typed-gpu-limit");

    private Site site;

    @BeforeEach
    void copyTheCase(@TempDir Path folder) throws IOException {
        site = new Site(folder)
                .write("jobs.psv", Files.readString(CASE.resolve("jobs.txt")))
                .write("mock.sh", Files.readString(CASE.resolve("mock.sh")));
        site.settings(Files.readString(CASE.resolve("site.yml"))
                .replace("mock.sh", site.file("mock.sh").toString()));
    }

    private void slurmSays(String before, String after) {
        assertThat(site.read("mock.sh")).contains(before);
        site.write("mock.sh", site.read("mock.sh").replace(before, after));
    }

    private void limitTheQos(String limits, String counters) {
        slurmSays("normal||1.000000|", "normal||1.000000|" + limits);
        slurmSays("*) echo", "*assoc_mgr*) echo 'QOS=normal(1) UsageRaw=0 GrpTRESMins=" + counters + "';;\n*) echo");
    }

    private String mail() {
        site.report("sponsors", "--months=1").ok();
        return site.prose("marta");
    }

    private String check() {
        return Cli.corehours("check", "--basepath", site.folder()).out();
    }

    @Test
    void aLimitOnOneModelIsAnAllocation() {
        assertThat(mail()).contains("The allocation optics on oak is used up", "100 of 100 A100-hours");
        assertThat(site.csv("out/allocation-use.csv").get(0)).containsEntry("resource", "gpu-hours:a100");
    }

    @Test
    void thePaceOfAllModelsGivesNoDateForOne() {
        slurmSays("gres/gpu:a100=6000|", "gres/gpu=9000,gres/gpu:a100=9000|");
        site.jobs(Job.of("ines", "2026-10-01")
                .hours(24 * 62)
                .gpus(1)
                .with("Cluster", "oak")
                .with("Account", "optics"));
        assertThat(mail()).contains("runs out about", "It has 50 A100-hours left");
    }

    @Test
    void checkNamesTheLimitsThatNoReportShows() {
        slurmSays("gres/gpu:a100=6000|", "mem=100G,gres/gpu:a100=6000|");
        slurmSays("optics|ines||", "optics|ines|cpu=60|");
        limitTheQos("node=5", "cpu=N(1),node=5(1)");
        assertThat(check())
                .containsPattern("no report shows .*: mem of the account optics, node of the QOS normal")
                .containsPattern("no report shows .*: cpu of ines in optics");
    }

    @Test
    void aClusterMayEnforceNoLimits() {
        slurmSays("PriorityType", "AccountingStorageEnforce = associations\nPriorityType");
        assertShownWithoutAlarm("AccountingStorageEnforce lacks \"limits\": gres/gpu:a100 of the account optics");
    }

    @Test
    void theLimitOfAQosOverridesThatOfTheAccount() {
        limitTheQos("gres/gpu:a100=60000", "gres/gpu:a100=60000(6000)");
        assertShownWithoutAlarm("for any job");
        assertThat(mail()).contains("QOS normal on oak: 100 of 1,000 A100-hours");
    }

    @Test
    void theLimitOfRootIsNotEnforced() {
        slurmSays("gres/gpu:a100=6000|", "|");
        slurmSays("oak|root|||", "oak|root||cpu=60|");
        site.settings(site.read("site.yml").replace("optics: marta", "optics: marta, root: marta"));
        assertShownWithoutAlarm("root account: cpu of the account root");
    }

    @Test
    void aLimitStillLeadsIfSomeQosLeavesItInForce() {
        limitTheQos("gres/gpu:a100=60000", "gres/gpu:a100=60000(6000)");
        slurmSays("ines|normal", "ines|normal,long");
        assertThat(mail()).contains("The allocation optics on oak is used up");
        assertThat(check()).containsPattern("for some jobs.*QOS normal");
    }

    @Test
    void aQosLimitOnAnotherResourceOverridesNothing() {
        limitTheQos("gres/gpu=60000", "gres/gpu=60000(6000)");
        assertThat(mail()).contains("The allocation optics on oak is used up");
    }

    private void assertShownWithoutAlarm(String reason) {
        assertThat(mail()).contains("Slurm does not stop jobs at this limit").doesNotContain("The allocation");
        assertThat(site.read("out/digest.txt")).doesNotContain("ALLOCATIONS");
        assertThat(check()).contains(reason);
    }
}
