package org.corehours.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsCsvTest {
    private static final Path CASES = Path.of("src/test/resources/cases");
    private static final List<String> SECONDS = List.of("cpu-seconds", "gpu-seconds", "billing-seconds");

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct", "sacct-T", "sacct-iso", "sacct-steps", "sacct sacct-iso sacct-steps"})
    void addsUpToEveryRowOfTheUsageTableOnTheSreportCases(String exports) {
        site.settings("""
                clusters: {alpha: {split-partitions: [mixed], rename-partitions: {cpu: main}}}
                people: {accounts: {physics: labpi1, chem: LabAnn}}
                """);
        assertAddsUp(
                Stream.of(exports.split(" "))
                        .map(name -> "--input=" + CASES.resolve("sreport/" + name + ".txt"))
                        .toList(),
                "--start=2026-06-01",
                "--end=2026-06-30");
        assertThat(site.usage()).hasSizeGreaterThan(5);
    }

    @Test
    void aSponsorFromSlurmsTreeGetsTheRunsOfTheirReportWhateverTheUsersMonths() {
        Path tree = Path.of("src/test/resources/account-tree/slurm-22.05").toAbsolutePath();
        FakeSlurm slurm = FakeSlurm.in(site).sacctmgr("""
                case "$*" in
                *assoc*) cat '%1$s/assoc.txt' ;;
                *withcoord*) cat '%1$s/account-withcoord.txt' ;;
                *) echo 'PrivateData = none' ;;
                esac""".formatted(tree));
        site.settings(slurm.settings() + "people: {sources: [slurm]}\nsite: {user-months: mid-month}")
                .jobs(
                        Job.of("ada", "2026-11-03")
                                .with("JobID", 1)
                                .with("Cluster", "alpha")
                                .with("Account", "chem"),
                        Job.of("ada", "2026-11-03").with("Cluster", "alpha").with("Account", "physics"),
                        Job.of("bo", "2026-10-20").with("Cluster", "alpha").with("Account", "chem"),
                        Job.of("bo", "2026-11-20")
                                .with("JobID", 2)
                                .with("Cluster", "alpha")
                                .with("Account", "chem"));
        assertAddsUp("--months=1");
        assertThat(rows("--sponsor=labcho")).extracting(row -> row.get("jobid")).containsExactly("1", "2");
        assertThat(corehours("jobs", "--basepath", site.folder(), "--months=1", "--sponsor=labcho")
                        .ok()
                        .out())
                .contains("sponsored by labcho, Nov 1, 2026 - Nov 30, 2026", "Total: 2 runs");
    }

    @Test
    void addsUpWhereSpellingsDifferAndNoRunStatesItsBilling() {
        site.jobs(
                Job.of("Ada", "2026-11-03"),
                Job.of("ada", "2026-11-30").hours(30),
                Job.of("bo", "2026-11-04").gpus(2));
        assertAddsUp("--input", site.file("jobs.psv"), "--months=1");
        assertThat(site.csv("runs.csv"))
                .extracting(row -> row.get("billing-seconds"))
                .containsOnly("");
    }

    @Test
    void aRowHasItsTimesItsWaitAndItsShareOfTheLimit() {
        site.write("jobs.psv", """
                JobID|User|Cluster|Account|Partition|State|Eligible|Start|End|ElapsedRaw|TimelimitRaw|AllocTRES|TotalCPU
                7|ada|alder|phys|cpu|CANCELLED by 1042|2026-11-03T09:58:00|2026-11-03T10:00:00|2026-11-03T11:00:00|3600|240|billing=6,cpu=4,node=1|03:00:00
                8_1|ada|alder|phys|cpu|RUNNING|Unknown|2026-11-30T23:00:00|Unknown|7200|UNLIMITED|cpu=1,node=1|00:00:00
                """);
        assertThat(jobs("--all", "--timezone=America/New_York").ok().out().lines())
                .containsExactly(
                        "cluster,jobid,netid,sponsor,account,partition,state,start,end,cpu-seconds,gpu-seconds,billing-seconds,cpu-eff,gpu-eff,mem-eff,wait-seconds,limit-used,not-measured",
                        "alder,7,ada,phys,phys,cpu,CANCELLED,2026-11-03T10:00:00-05:00,2026-11-03T11:00:00-05:00,14400,0,21600,75%,N/A,--,120,25%,no memory figure",
                        "alder,8_1,ada,phys,phys,cpu,RUNNING,2026-11-30T23:00:00-05:00,,3600,0,0,--,N/A,--,,--,still running");
    }

    @Test
    void saysWhyARunIsNotMeasured() {
        site.settings("clusters: {alder: {hide-gpu-efficiency: [mig]}}")
                .jobs(
                        Job.of("ada", "2026-11-03").gpus(1).measured(0.5, 0.25, 80),
                        Job.of("ada", "2026-11-03").seconds(359).measured(0.5, 0.25),
                        Job.of("ada", "2026-11-03"),
                        Job.of("ada", "2026-11-03").measured(2, 0.25),
                        Job.of("ada", "2026-11-03").gpus(1).measured(0.5, 0.25),
                        Job.of("ada", "2026-11-03")
                                .gpus(1)
                                .with("Partition", "mig")
                                .measured(0.5, 0.25, 80),
                        Job.of("ada", "2026-11-30").hours(20));
        assertThat(rows("--all"))
                .extracting(row -> row.get("gpu-eff") + " " + row.get("not-measured"))
                .containsExactly(
                        "80% ",
                        "N/A shorter than 6 minutes",
                        "N/A no usable figures on record",
                        "N/A figures incomplete or impossible",
                        "-- no GPU figure from Jobstats",
                        "-- GPU efficiency hidden by the site",
                        "N/A partly outside the period");
    }

    @ParameterizedTest
    @CsvSource({
        "--user=ADA, 1 2",
        "'--user=ada,cy', 1 2 4",
        "--account=chem, 2 3",
        "--sponsor=curie, 2 3",
        "--sponsor=phys, 1 4",
        "--sponsor=curie --user=bo, 3",
        "--user=nobody, ''"
    })
    void choosesRuns(String options, String ids) {
        site.settings("people: {accounts: {chem: curie}}")
                .jobs(
                        Job.of("ada", "2026-11-03").with("JobID", 1),
                        Job.of("ada", "2026-11-03").with("JobID", 2).with("Account", "chem"),
                        Job.of("bo", "2026-11-03").with("JobID", 3).with("Account", "chem"),
                        Job.of("cy", "2026-11-03").with("JobID", 4));
        assertThat(rows((Object) options.split(" ")).stream()
                        .map(row -> row.get("jobid"))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(ids);
    }

    @Test
    void textIsNeitherAFormulaNorAnOrderToTheTerminal() {
        site.jobs(Job.of("=cmd()", "2026-11-03").with("Account", "@a,\"b").with("Partition", "p\033[2J"));
        assertThat(rows("--all").get(0))
                .containsEntry("netid", "'=cmd()")
                .containsEntry("account", "'@a,\"b")
                .containsEntry("sponsor", "'@a,\"b")
                .containsEntry("partition", "p?[2J");
    }

    @Test
    void printsNoRowOfAnExportThatTheReportWouldRefuse() {
        site.jobs(Job.of("ada", "2026-11-03"), Job.of("ada", "2026-11-03").cpus(-4));
        Outcome refused = jobs("--all").expect(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("jobs.psv:3", "max-rejected");
    }

    private Outcome jobs(Object... more) {
        return corehours(
                "jobs", "--csv", "--basepath", site.folder(), "--input", site.file("jobs.psv"), "--months=1", more);
    }

    private List<Map<String, String>> rows(Object... more) {
        return site.write("runs.csv", jobs(more).ok().out()).csv("runs.csv");
    }

    private void assertAddsUp(Object... options) {
        corehours("report", "sponsors", "--basepath", site.folder(), "--out", site.file("out"), options)
                .ok();
        site.write(
                "runs.csv",
                corehours("jobs", "--all", "--csv", "--basepath", site.folder(), options)
                        .ok()
                        .out());
        assertThat(sums(site.csv("runs.csv"))).isNotEmpty().isEqualTo(sums(site.usage()));
    }

    /** A row without a count of jobs is one run. */
    private static Map<List<String>, Long> sums(List<Map<String, String>> rows) {
        Map<List<String>, Long> sums = new HashMap<>();
        for (Map<String, String> row : rows) {
            String key = Stream.of("cluster", "partition", "netid", "sponsor")
                    .map(row::get)
                    .toList()
                    .toString();
            sums.merge(List.of(key, "jobs"), Long.valueOf(row.getOrDefault("jobs", "1")), Long::sum);
            SECONDS.stream()
                    .filter(column -> !row.get(column).isEmpty())
                    .forEach(column -> sums.merge(List.of(key, column), Long.valueOf(row.get(column)), Long::sum));
        }
        return sums;
    }
}
