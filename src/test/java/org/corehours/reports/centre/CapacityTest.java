package org.corehours.reports.centre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.reports.centre.CentrePages.lines;
import static org.corehours.reports.centre.CentrePages.prose;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityTest {
    private static final String ANSWER = """
   --------------------------------------------------------------------------------
   Cluster Utilization 2026-11-01T00:00:00 - 2026-11-30T23:59:59
   Usage reported in TRES Seconds
   --------------------------------------------------------------------------------
   Cluster|TRES Name|TRES Count|Allocated|Down|PLND Down|Reported
   alder|cpu|8|1|1036800|1036800|20736000
   alder|gres/gpu|2|1|518400|0|5184000
   birch|cpu|1|0|0|0|2592000
   birch|gres/gpu|0|0|0|0|0
   """;

    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder)
                .jobs(Job.of("ada", "2026-10-31").hours(24 * 32).gpus(1))
                .write("answer", ANSWER);
        slurm = FakeSlurm.in(site).script("sreport", "echo \"$*\" >>asked; cat answer");
        site.settings(slurm.settings());
    }

    private Outcome report(Object... more) {
        return corehours("report", "centre", "--basepath", site.folder(), "--out", site.file("out"), more)
                .ok();
    }

    @Test
    void comesFromSreportWithPlannedDowntime() {
        report();
        assertThat(site.read("out/utilisation.csv").lines())
                .containsExactly(
                        "month,cluster,resource,used-seconds,capacity-seconds,down-seconds",
                        "2026-11,alder,cpu,10368000,20736000,2073600",
                        "2026-11,alder,gpu,2592000,5184000,518400",
                        "2026-11,birch,cpu,,2592000,0");
        assertThat(prose(site))
                .contains("alder CPUs 50% used and 10% down", "need not mean that there was none: birch CPUs");
        assertThat(site.read("asked"))
                .isEqualTo(
                        "-a -P -t seconds -T ALL cluster utilization start=2026-11-01T00:00:00 end=2026-12-01T00:00:00 format=Cluster,TresName,TresCount,Allocated,Down,PlannedDown,Reported\n");
    }

    @Test
    void theSettingsWinAndKeepOnlyADowntimeThatFitsThem() {
        site.settings(slurm.settings() + "clusters: {alder: {cpus: 16, gpus: 2}}");
        report();
        assertThat(lines(site, "utilisation.csv"))
                .startsWith("2026-11,alder,cpu,10368000,41472000,", "2026-11,alder,gpu,2592000,5184000,518400");
    }

    @Test
    void anAliasAddsItsCapacity() {
        site.settings(slurm.settings() + "clusters: {alder: {aliases: [birch]}}");
        report();
        assertThat(lines(site, "utilisation.csv")).hasSize(2).startsWith("2026-11,alder,cpu,10368000,23328000,2073600");
    }

    @Test
    void withInputSreportIsNotCalledAndAChangeOfClockCounts() {
        site.settings(slurm.settings() + "site: {timezone: America/New_York}\nclusters: {alder: {cpus: 8}}")
                .report("centre")
                .ok();
        assertThat(site.file("asked")).doesNotExist();
        assertThat(lines(site, "utilisation.csv"))
                .containsExactly("2026-11,alder,cpu," + 4 * 721 * 3600 + "," + 8 * 721 * 3600 + ",");
        assertThat(prose(site)).contains("capacity is not known: alder GPUs. The jobs came from a file");
    }

    @Test
    void gpusThatSlurmMayNotRecordAreNotCalledIdle() {
        site.jobs(Job.of("ada", "2026-10-31").hours(24 * 32))
                .settings("clusters: {alder: {cpus: 8, gpus: 4}}")
                .report("centre")
                .ok();
        assertThat(lines(site, "utilisation.csv")).endsWith("2026-11,alder,gpu,,10368000,");
        assertThat(prose(site)).contains("there was none: alder GPUs").doesNotContain("GPU-hours");
    }

    @Test
    void aSlurmThatKnowsNoGpusGivesItsCpus() {
        slurm.script("sreport", "grep -v gres answer");
        report();
        assertThat(lines(site, "utilisation.csv")).startsWith("2026-11,alder,cpu,10368000,20736000,2073600");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"exit 1", "echo Welcome", "sed 's/PLND Down/Planned/' answer", "sed 's/20736000/100.00%/' answer"
            })
    void withoutAUsableAnswerThePageSaysWhyAndCheckOnlyWarns(String sreport) {
        slurm.script("sreport", sreport);
        assertThat(report().err()).contains("utilisation is left out", "sreport");
        assertThat(lines(site, "utilisation.csv")).isEmpty();
        assertThat(prose(site)).contains("sreport gave no usable answer");
        assertThat(check()).doesNotContain("sreport");
        site.settings(slurm.settings() + "mail: {directors: [dean@example.edu]}");
        assertThat(check()).contains("warn  sreport");
    }

    @Test
    void checkNamesTheClustersThatSreportKnows() {
        site.settings(slurm.settings() + "mail: {directors: [dean@example.edu]}");
        assertThat(check()).contains("ok    sreport      knows the capacity of alder, birch");
    }

    @Test
    void thePageSaysSoWhenSacctHidesJobs() {
        slurm.sacctmgr("case $* in *config*) echo 'PrivateData = jobs';; esac");
        // Root sees all jobs, so sacct is behind a stand-in for ssh that names another user.
        site.write("ssh", "#!/bin/sh\nshift\nexec \"$@\"\n")
                .file("ssh")
                .toFile()
                .setExecutable(true);
        site.settings(slurm.settings().replace("sacct: [sh", "sacct: [./ssh, eve@stand-in, sh"));
        report();
        assertThat(prose(site)).contains("may have hidden other people's jobs");
    }

    private String check() {
        return corehours("check", "--basepath", site.folder()).ok().out();
    }

    @Test
    void useFarBelowSreportsIsOnlyALowerBound() {
        site.write("answer", ANSWER.replace("alder|cpu|8|1|", "alder|cpu|8|20736001|"));
        assertThat(report().out()).containsPattern("alder +CPUs +at least 50%");
        assertThat(prose(site)).contains("over twice the use that is on record here: alder CPUs.");
    }

    @Test
    void oneMonthsFailureCostsOnlyThatMonth() {
        site.jobs(Job.of("ada", "2026-08-31").hours(24 * 93));
        slurm.script("sreport", "case $* in *start=2026-10*) exit 1;; esac; cat answer");
        assertThat(report("--months", 3).out()).contains("in 2 of 3 months");
    }

    @Test
    void gpusAreNotKnownBeforeTheirFirstRecord() {
        site.jobs(
                        Job.of("ada", "2026-09-30").hours(24 * 63),
                        Job.of("ada", "2026-11-02").gpus(1))
                .settings("clusters: {alder: {gpus: 2}}")
                .report("centre", "--months", 2)
                .ok();
        assertThat(lines(site, "utilisation.csv"))
                .containsExactly("2026-10,alder,gpu,,5356800,", "2026-11,alder,gpu,3600,5184000,");
        assertThat(prose(site)).contains("Oct 2026 not on record", "at least 1 GPU-hour ");
        assertThat(site.csv("out/departments.csv"))
                .extracting(row -> row.get("gpu-seconds"))
                .containsExactly("", "3600");
    }
}
