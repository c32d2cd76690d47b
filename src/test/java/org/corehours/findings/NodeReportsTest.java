package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeReportsTest {
    private static final String HEADER =
            "JobID|User|Cluster|Account|Partition|State|Start|End|NCPUS|NodeList|FailedNode\n";
    private static final long NOON = Instant.parse("2026-11-10T12:00:00Z").getEpochSecond();
    private static final String SCRIPT = "scripts/debug-nodes_alder_1Nov2026_30Nov2026.sh";

    private Site site;

    @BeforeEach
    void settings(@TempDir Path folder) {
        site = new Site(folder).settings("""
                site: {timezone: UTC}
                accounting: {sacct: /bin/false, sacctmgr: /bin/false, scontrol: /bin/false, sshare: /bin/false, sreport: /bin/false}
                people: {accounts: {lab: grace}}
                safeguards: {max-gap-days: 40}
                """);
    }

    /** An hour on 4 CPUs. */
    private static String run(String id, String user, String state, long end, String nodes, String failedNode) {
        return String.join(
                        "|",
                        id,
                        user,
                        "alder",
                        "lab",
                        "cpu",
                        state,
                        "" + (end - 3600),
                        "" + end,
                        "4",
                        nodes,
                        failedNode)
                + "\n";
    }

    private static String died(int id, long end, String nodes, String failedNode) {
        return run("" + id, "ada", "NODE_FAIL", end, nodes, failedNode);
    }

    private List<String> rowsFor(String... runs) {
        site.write("jobs.psv", HEADER + String.join("", runs))
                .report("sponsors")
                .ok();
        return site.read("out/nodes.csv").lines().skip(1).toList();
    }

    private String words(String file) {
        return site.read("out/" + file).replaceAll("\\s+", " ");
    }

    @Test
    void jobsThatDiedTogetherAreOneFailure() {
        assertThat(rowsFor(
                        died(1, NOON, "c1", ""),
                        died(2, NOON + 500, "c1", ""),
                        died(3, NOON + 250, "c[1-4]", "c1"),
                        died(4, NOON + 7200, "c[1]", "")))
                .containsExactly("alder,c1,2,57600,0,0,false");
        assertThat(site.read("out/nodes.csv"))
                .startsWith("cluster,node,node-failures,cpu-seconds-lost,users-tested,users-failed,suspect");
        assertThat(List.of(words("digest.txt"), words("digest.html")))
                .allSatisfy(digest -> assertThat(digest)
                        .contains("c1 on alder failed 2 times, which ended 4 jobs and lost 16 CPU-hours."));
        assertThat(site.read("out/" + SCRIPT)).contains("JOBIDS=\"4 2 3 1\"", "CLUSTER=\"alder\"");
    }

    @Test
    void noNodeIsBlamedIfSlurmNamesNoneOfSeveral() {
        assertThat(rowsFor(died(1, NOON, "c[1-4]", ""))).isEmpty();
        assertThat(words("digest.txt"))
                .contains("Slurm does not say which node failed under 1 of the jobs")
                .doesNotContain("debug-nodes");
        assertThat(site.file("out/" + SCRIPT)).doesNotExist();
    }

    @Test
    void theFailedNodeOfAnEarlierRunIsNotBlamedAgain() {
        assertThat(rowsFor(
                        died(1, NOON, "c[1-2]", "c2"),
                        died(1, NOON + 7200, "c[3-4]", "c2"),
                        run("1", "ada", "COMPLETED", NOON + 14_400, "c[2-3]", "c2")))
                .containsExactly("alder,c2,1,14400,0,0,false");
    }

    @Test
    void theHealthyNodeOfAHeterogeneousJobIsNotBlamed() {
        assertThat(rowsFor(
                        run("1+0", "ada", "NODE_FAIL", NOON, "c1", "c2"),
                        run("1+1", "ada", "NODE_FAIL", NOON, "c2", "c2"),
                        run("3+0", "ada", "NODE_FAIL", NOON, "c3", ""),
                        run("3+1", "ada", "NODE_FAIL", NOON, "c4", "")))
                .containsExactly("alder,c2,1,28800,0,0,false");
        assertThat(words("digest.txt")).contains("Slurm does not say which node failed under 2 of the jobs");
    }

    @Test
    void aFailureAfterThePeriodCostsOnlyItsHoursInThePeriod() {
        assertThat(rowsFor(died(1, Instant.parse("2026-12-01T00:30:00Z").getEpochSecond(), "c1", "")))
                .containsExactly("alder,c1,0,7200,0,0,false");
        assertThat(words("digest.txt")).doesNotContain("NODES");
    }

    @Test
    void aSuspectIsNamedToTheAdministratorsAlone() {
        String[] runs = IntStream.range(0, 4 * 20)
                .mapToObj(at -> run(
                        (at / 20 + 1) + "_" + at % 20,
                        "u" + at / 20,
                        at % 20 == 7 ? "FAILED" : "COMPLETED",
                        NOON,
                        "node" + at % 20,
                        ""))
                .toArray(String[]::new);
        assertThat(rowsFor(runs)).containsExactly("alder,node7,0,0,4,4,true");
        assertThat(words("digest.txt"))
                .contains(
                        "node7 on alder is a suspect: a job failed there for 4 of 4 users tested, where about 0.20 would be expected from their similar jobs.");
        assertThat(site.read("out/" + SCRIPT)).contains("JOBIDS=\"1_7 2_7 3_7 4_7\"");
        assertThat(site.read("out/reports/grace.eml") + site.prose("grace")).doesNotContain("node7", "suspect");
    }

    @Test
    void oneUsersBrokenArrayBlamesNoNode() {
        String[] runs = IntStream.range(0, 400)
                .mapToObj(at -> run("1_" + at, "ada", at < 20 ? "FAILED" : "COMPLETED", NOON, "c" + at / 20, ""))
                .toArray(String[]::new);
        assertThat(rowsFor(runs)).containsExactly("alder,c0,0,0,1,1,false");
        assertThat(words("digest.txt")).doesNotContain("NODES");
    }

    @Test
    void theArchiveHasTheTableAndTheScript() {
        site.write("jobs.psv", HEADER + died(1, NOON, "c1", ""))
                .report("sponsors", "--archive")
                .ok();
        assertThat(site.read("archive/nodes_1Nov2026_30Nov2026.csv")).isEqualTo(site.read("out/nodes.csv"));
        assertThat(site.file("archive/" + SCRIPT)).isExecutable();
    }

    @Test
    void theCentresPageCountsTheHoursWhetherOrNotANodeIsBlamed() {
        site.write(
                "jobs.psv",
                HEADER
                        + died(1, NOON, "c1", "")
                        + died(2, NOON, "c[2-3]", "")
                        + run("3", "ada", "COMPLETED", NOON, "c4", "")
                        + run("4", "ada", "FAILED", NOON, "c4", ""));
        site.report("centre", "--months", 1).ok();
        assertThat(words("centre.html"))
                .contains("Jobs that ended in a node failure had used 8 CPU-hours, which is 50% of all CPU-hours.");
    }

    @Test
    void anExportWithoutNodeListGivesNoFileAndNoClaim() {
        site.jobs(Job.of("ada", "2026-11-10").with("State", "NODE_FAIL"));
        site.report("sponsors").ok();
        site.report("centre", "--months", 1).ok();
        assertThat(site.file("out/nodes.csv")).doesNotExist();
        assertThat(words("digest.txt") + words("centre.html")).doesNotContain("NODES", "node failure");
    }

    @Test
    void aRunThatIsCutIntoCheckpointsHasTheSameTable() {
        String[] runs = IntStream.range(1, 9)
                .mapToObj(id -> died(id, NOON + id * 200, "c" + id % 2, ""))
                .toArray(String[]::new);
        List<String> rows = rowsFor(runs);
        site.report("sponsors", "--archive", "--chunk-records", 1).ok();
        assertThat(site.read("archive/nodes_1Nov2026_30Nov2026.csv").lines().skip(1))
                .hasSize(2)
                .isEqualTo(rows);
    }
}
