package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The order and the wording that the readers of a report depend on. */
class ReadersTest {
    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder)
                .jobs(
                        Job.of("ada", "2026-11-02")
                                .with("JobID", 7)
                                .hours(100)
                                .memoryGb(400)
                                .measured(0.75, 0.02),
                        Job.of("bob", "2026-11-02")
                                .with("JobID", "8_1")
                                .hours(300)
                                .with("State", "FAILED"),
                        Job.of("bob", "2026-10-02").gpus(1).measured(0.5, 0.5, 40));
    }

    private String htmlWithoutSpans(String netid) {
        return site.read("out/reports/" + netid + ".html").replaceAll("</?span[^>]*>", "");
    }

    @Test
    void theLinesToPasteComeBeforeTheAdviceAndTheOptionsThatTheyReplace() {
        site.report("users").ok();
        for (String report : List.of(site.prose("ada"), htmlWithoutSpans("ada"))) {
            assertThat(report)
                    .containsSubsequence(
                            "For the script of job 7:", "#SBATCH --mem", "The highest peak", "Remove any old --mem,");
        }
    }

    @Test
    void theMailNamesTheJobsCommandOnlyIfUsersCanStartIt() {
        site.report("users").ok();
        assertThat(site.prose("bob"))
                .contains("sacct -M alder -j 8_1", "sacct -M CLUSTER")
                .doesNotContain("jobs JOBID");
        site.settings("site: {command: module load corehours && corehours}")
                .report("users")
                .ok();
        assertThat(site.prose("bob"))
                .contains("&& corehours jobs --cluster alder 8_1", "&& corehours jobs JOBID")
                .doesNotContain("sacct");
        assertThat(htmlWithoutSpans("bob"))
                .contains("&amp;&amp; corehours jobs --cluster alder 8_1", "corehours jobs JOBID")
                .doesNotContain("sacct");
    }

    @Test
    void theMailsJobsCommandShowsItsJobAndNotAnotherClustersJobWithThatId() {
        site.jobs(
                Job.of("bob", "2026-11-02").with("JobID", 8).hours(300).with("State", "FAILED"),
                Job.of("cy", "2026-11-02").with("JobID", 8).with("Cluster", "birch"));
        site.settings(FakeSlurm.in(site).settings() + "site: {command: corehours}\nclusters: {big: {aliases: [alder]}}")
                .report("users")
                .ok();
        String line = site.read("out/reports/bob.txt")
                .lines()
                .map(String::strip)
                .filter(text -> text.matches("corehours jobs .*8"))
                .findFirst()
                .orElseThrow();

        assertThat(Cli.corehours(StringUtils.split(StringUtils.substringAfter(line, " ")), "--basepath", site.folder())
                        .ok()
                        .out())
                .contains("Job 8 on alder: FAILED")
                .doesNotContain("birch");
    }

    @Test
    void aSponsorGetsOneTableOfPeopleAndOneByPartition() {
        site.settings("charges: {currency: USD, rates: [{cpu-hour: 0.01, gpu-hour: 1}]}")
                .report("sponsors", "--months=3")
                .ok();
        List<String> tables = Stream.of(site.read("out/reports/phys.html").split("<table"))
                .filter(table -> table.contains(">ada<"))
                .map(table -> StringUtils.normalizeSpace(table.replaceAll("<[^>]*>", " ")))
                .toList();

        assertThat(tables).hasSize(2);
        assertThat(tables.get(0)).contains("USD", "ada 400 75% eff 4.00");
        assertThat(tables.get(1))
                .contains(
                        "cpu on alder CPU-h Rank Eff bob 1,200 1/2 ada 400 2/2 75%",
                        "gpu on alder CPU-h Rank Eff GPU-h Rank Eff bob 4 1/1 50% 1 1/1 40%");
    }
}
