package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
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
    void aFindingHasItsEvidenceThenItsLinesThenItsJobsCommandAndTheSitesLink() {
        site.settings("site: {command: corehours}\nfindings: {unused-memory: {link: 'https://example.edu/memory'}}")
                .report("users")
                .ok();
        for (String report : List.of(site.prose("ada"), htmlWithoutSpans("ada").replaceAll("\\s+", " "))) {
            assertThat(report)
                    .containsSubsequence(
                            "the highest peak in any measured job",
                            "In the script of job 7 on alder, replace the lines for memory with:",
                            "#SBATCH --mem",
                            "leaves room",
                            "corehours jobs --cluster alder 7",
                            "https://example.edu/memory");
        }
        assertThat(site.prose("bob")).contains("Failed jobs").doesNotContain("https:");
    }

    @Test
    void aLinkMustBeAWebAddress() {
        assertThat(site.settings("findings: {timeouts: {link: 'javascript:alert(1)'}}")
                        .report("users")
                        .expect(2)
                        .err())
                .contains("findings.timeouts.link", "https://");
    }

    @Test
    void aSponsorGetsTheTotalsThenThreeThingsToActOnAndOneSentenceOfAFinding() {
        site.write("allocations.csv", "account,resource,amount,start,end\nphys,cpu-hours,1000,2026-11-02,2027-06-30\n")
                .write(
                        "s.csv",
                        "filesystem,fileset,bytes,bytes-limit,files,files-limit\nfs,A,899,1000,,\nfs,B,1,1000,9,10\n")
                .settings("""
                        people: {accounts: {phys: grace}}
                        allocations: {file: allocations.csv}
                        storage: {file: s.csv, projects: [{sponsor: grace, filesystem: fs, fileset: A}, {sponsor: grace, filesystem: fs, fileset: B}]}
                        """)
                .report("sponsors")
                .ok();

        String page = StringUtils.normalizeSpace(htmlWithoutSpans("grace").replaceAll("<[^>]*>", " "));
        for (String report : List.of(site.prose("grace"), page)) {
            assertThat(report)
                    .containsSubsequence(
                            "1,600 CPU-hours",
                            "The allocation phys is overspent",
                            "fs/B is nearly full",
                            "bob: Failed jobs",
                            "Not shown: 1 more finding.")
                    .containsPattern("jobs that failed: 1,200 CPU-hours\\. Not shown")
                    .doesNotContain("fs/A is", "Unused memory");
            assertThat(report.toLowerCase(Locale.ROOT)).containsOnlyOnce("worth a look");
        }
    }

    @Test
    void aFullFilesetKeepsItsPlaceBesideThreeUrgentAllocations() {
        site.write("allocations.csv", """
                        account,resource,amount,start,end,cluster,qos
                        phys,cpu-hours,0.1,2026-11-02,2027-06-30,,
                        phys,cpu-hours,0.2,2026-11-02,2027-06-30,alder,
                        phys,gpu-hours,0.3,2026-10-02,2027-06-30,,
                        """)
                .write("s.csv", "filesystem,fileset,bytes,bytes-limit\nfs,A,1000,1000\n")
                .settings("""
                        people: {accounts: {phys: grace}}
                        allocations: {file: allocations.csv}
                        storage: {file: s.csv, projects: [{sponsor: grace, filesystem: fs, fileset: A}]}
                        """)
                .report("sponsors", "--months=3")
                .ok();

        assertThat(StringUtils.countMatches(site.prose("grace"), "The allocation phys"))
                .isEqualTo(2);
        assertThat(site.prose("grace")).contains("The storage fs/A is full");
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
    void aSponsorGetsOneTableOfPeopleAndTheirRanksAreInTheCsv() {
        site.settings("charges: {currency: USD, rates: [{cpu-hour: 0.01, gpu-hour: 1}]}")
                .report("sponsors", "--months=3")
                .ok();
        List<String> tables = Stream.of(site.read("out/reports/phys.html").split("<table"))
                .filter(table -> table.contains(">ada<"))
                .map(table -> StringUtils.normalizeSpace(table.replaceAll("<[^>]*>", " ")))
                .toList();

        assertThat(tables).singleElement().asString().contains("USD", "ada 25% of CPU-hours 400 75% eff 4.00");
        assertThat(site.prose("phys")).containsOnlyOnce("ada ada").contains("ada ada 400 25% 75% 4.00");
        assertThat(site.usage())
                .map(row -> Stream.of(
                                "partition",
                                "netid",
                                "cpu-hours",
                                "CPU-rank",
                                "CPU-eff",
                                "gpu-hours",
                                "GPU-rank",
                                "GPU-eff")
                        .map(row::get)
                        .collect(Collectors.joining(" ")))
                .containsExactlyInAnyOrder(
                        "cpu bob 1200 1/2 -- 0 N/A N/A",
                        "cpu ada 400 2/2 75% 0 N/A N/A",
                        "gpu bob 4 1/1 50% 1 1/1 40%");
    }
}
