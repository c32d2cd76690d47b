package org.corehours.reports.centre;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A100s and H100s share a partition. The H100s are busy, and their jobs wait for 30 hours. */
class GpuModelsTest {
    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).write("jobs.psv", """
                JobID|User|Cluster|Account|Partition|State|Submit|Eligible|Start|End|ElapsedRaw|AllocTRES
                1|hal|alder|ml|gpu|COMPLETED|2026-10-30T18:00:00|2026-10-30T18:00:00|2026-11-01T00:00:00|2026-11-28T00:00:00|2332800|cpu=1,gres/gpu=2,gres/gpu:h100=2
                2|ada|alder|ml|gpu|COMPLETED|2026-11-28T00:00:00|2026-11-28T00:00:00|2026-11-28T00:00:22|2026-11-28T07:12:22|25920|cpu=1,gres/gpu=1,gres/gpu:a100=1
                3|ada|alder|ml|gpu|COMPLETED|2026-11-30T00:00:00|2026-11-30T00:00:00|2026-11-30T00:00:22|2026-11-30T07:12:22|25920|cpu=1,gres/gpu=1,gres/gpu:a100=1
                """);
        site.settings(FakeSlurm.in(site).script("sreport", """
                cat <<END
                Cluster|TRES Name|TRES Count|Allocated|Down|PLND Down|Reported
                alder|cpu|8|1|0|0|20736000
                alder|energy|0|-5|0|0|0
                alder|gres/gpu|6|1|0|0|15552000
                alder|gres/gpu:a100|2|1|0|0|5184000
                alder|gres/gpu:h100|2|1|0|0|5184000
                alder|gres/gpu:t4|2|0|0|0|5184000
                END""").settings() + "site: {timezone: UTC}");
    }

    @Test
    void thePageHasTheUseAndTheWaitsOfEachModel() {
        Cli.corehours("report", "centre", "--basepath", site.folder(), "--out", site.file("out"))
                .ok();

        assertThat(CentrePages.prose(site))
                .contains(
                        "alder h100 GPUs 90% used",
                        "alder a100 GPUs 1.0% used", "alder t4 GPUs 0% used", "gpu (a100) 2 22 s", "gpu (h100) 1 30 h");
        assertThat(site.read("out/waits.csv").lines().skip(1)).containsExactly("alder,gpu,3,22,107520");
        assertThat(site.read("out/gpu-waits.csv").lines())
                .containsExactly(
                        "cluster,partition,model,jobs,median-seconds,p90-seconds",
                        "alder,gpu,a100,2,22,22",
                        "alder,gpu,h100,1,108000,108000");
    }

    @Test
    void theSettingsCanStateEachModelAndOneThatNoJobHadIsNotCalledIdle() {
        site.settings("site: {timezone: UTC}\nclusters: {alder: {gpus: {H100: 4, a100: 2, a10O: 2, '*': 2}}}");

        site.report("centre").ok();

        assertThat(CentrePages.prose(site))
                .contains("alder GPUs 18% used", "alder h100 GPUs 45% used", "alder a100 GPUs 1.0% used")
                .doesNotContain("GPUs 0% used");
    }

    @Test
    void settingsThatLeaveOutAModelDoNotShrinkTheCapacityOfAllGpus() {
        site.settings(site.read("site.yml") + "\nclusters: {alder: {gpus: {h100: 4}}}");

        Cli.corehours("report", "centre", "--basepath", site.folder(), "--out", site.file("out"))
                .ok();

        assertThat(CentrePages.prose(site)).contains("alder GPUs 30% used", "alder h100 GPUs 45% used");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {h100: 4}         | 30%
            {h100: 4, "*": 0} | 45%
            """)
    void theCapacityOfAllGpusDoesNotDependOnWhichModelsRan(String gpus, String used) {
        site.write("jobs.psv", site.read("jobs.psv").replaceAll(".*a100.*\n", ""));
        site.settings(site.read("site.yml") + "\nclusters: {alder: {gpus: " + gpus + "}}");

        Cli.corehours("report", "centre", "--basepath", site.folder(), "--out", site.file("out"))
                .ok();

        assertThat(CentrePages.prose(site)).contains("alder GPUs At least " + used + " used");
    }

    @Test
    void aModelThatSlurmDoesNotRecordLeavesTheOthersKnown() {
        site.write(
                "jobs.psv",
                site.read("jobs.psv")
                        + "4|vic|alder|ml|gpu|COMPLETED|2026-11-30T00:00:00|2026-11-30T00:00:00|2026-11-30T00:00:00|2026-11-30T01:00:00|3600|cpu=1,gres/gpu=1\n");

        Cli.corehours("report", "centre", "--basepath", site.folder(), "--out", site.file("out"))
                .ok();

        assertThat(CentrePages.prose(site)).contains("alder h100 GPUs 90% used");
    }

    @Test
    void aMailHasTheWaitOfTheModelThatItsReaderUsed() {
        site.report("users", "--start=2026-11-01", "--end=2026-11-30").ok();

        assertThat(site.prose("hal")).contains("30 h in partition gpu (h100)").doesNotContain("22 s");
        assertThat(site.prose("ada")).contains("22 s in partition gpu (a100)").doesNotContain("30 h");
    }
}
