package org.corehours.ledger.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.cli;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.platform.Shell;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calling sacct for November 2026. */
class SacctCallTest {
    private static final List<String> WEEKS =
            List.of("2026-11-01", "2026-11-08", "2026-11-15", "2026-11-22", "2026-11-29");
    private static final String WHOLE_YEAR = "slice-days: 366";

    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        slurm = FakeSlurm.in(site);
        jobsOf(4);
        configure(WHOLE_YEAR);
    }

    @Test
    void asksForAWeekAtATimeWithStepsOnlyInThePeriodAndCountsEachRunOnce() {
        String fields =
                "JobID,JobIDRaw,User,Cluster,Account,Partition,State,ElapsedRaw,TimelimitRaw,NNodes,NCPUS,AllocTRES,"
                        + "Submit,Eligible,Start,End,Suspended,NTasks,TotalCPU,MaxRSS,TRESUsageInTot,QOS,NodeList,AdminComment";
        configure();
        report().ok();

        assertThat(slurm.firstDaysAskedFor())
                .hasSize(5 + 53)
                .containsSequence(WEEKS)
                .endsWith("2026-10-31");
        assertThat(slurm.calls())
                .hasSize(5 + 53)
                .startsWith("-a -L -D -P --noconvert -S 2026-11-01T00:00:00 -E 2026-11-08T00:00:00 -o " + fields)
                .endsWith("-a -L -D -P --noconvert -S 2026-10-31T00:00:00 -E 2026-11-01T00:00:00 -X -o " + fields);
        assertThat(slurm.calls().get(4)).contains("-E 2026-12-01T00:00:00");
        assertThat(cpuHours()).isEqualTo(8);
        assertThat(site.summary().at("/records/duplicate").asInt())
                .isEqualTo(2 * (slurm.calls().size() - 1));
    }

    @Test
    void asksForTheFailedNodeWhereSacctHasThatField() {
        slurm.knowingFields("End                 ExitCode            FailedNode          Flags              \n");

        report().ok();

        assertThat(slurm.calls()).hasSize(2).allMatch(call -> call.endsWith(",NodeList,FailedNode,AdminComment"));
    }

    @Test
    void aWrapperThatRefusesToListTheFieldsStillGivesAnExport() {
        slurm.script("sacct", "case $* in *--helpformat*|*FailedNode*) exit 1 ;; esac; cat jobs.psv");

        report().ok();

        assertThat(cpuHours()).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({"America/New_York, America/New_York", "+05:30, UTC-05:30"})
    void setsTheZoneAndTimeFormatWhateverTheCallerHas(String zone, String posix) {
        site.settings(slurm.settings(WHOLE_YEAR) + "site: {timezone: '" + zone + "'}");
        report(cli().with(Map.of("TZ", "Asia/Tokyo", "SLURM_TIME_FORMAT", "relative")))
                .ok();
        assertThat(slurm.environment()).isEqualTo("TZ=" + posix + " SLURM_TIME_FORMAT=%s");
    }

    @Test
    void listedClustersAreAskedForAndOneWithoutJobsIsAWarning() {
        configure(WHOLE_YEAR, "clusters: [alder, brich]");
        assertThat(report().ok().err()).contains("the cluster brich is in accounting.clusters and has no jobs");
        assertThat(slurm.calls())
                .filteredOn(call -> call.contains(" -S "))
                .hasSize(2)
                .allMatch(call -> call.startsWith("-a -M alder,brich -D"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo 'sacct: error: slurmdbd: DBD_GET_JOBS_COND' >&2           | error: slurmdbd: DBD_GET_JOBS_COND
            echo 'sacct: error: Query result exceeds size limit' >&2; exit 1 | lower accounting.slice-days
            echo 'sacct: error: Too wide of a date range' >&2; exit 95     | lower accounting.slice-days
            echo 'ssh: connect to host login1: refused' >&2; exit 255      | exit code 255: ssh: connect
            cat jobs.psv; kill -KILL $$                                    | exit code 137
            echo 'sacct: error: Sending PersistInit msg: Connection refused' >&2 | Connection refused
            echo 'sacct: error: something that nobody has seen' >&2        | nobody has seen
            exit 0                                                         | printed nothing
            head -c 150 jobs.psv; exit 0                                   | ends in the middle of a line
            """)
    void aFailedCallIsQuotedAndLeavesNoExport(String mishap, String message) throws IOException {
        slurm.sacctFirst(mishap);
        assertThat(report("--archive").expect(1).err()).contains(message);
        assertThat(site.file("archive")).doesNotExist();
        try (Stream<Path> files = Files.walk(site.file("state"))) {
            assertThat(files).noneMatch(file -> file.toString().contains(".psv"));
        }
        slurm.sacctFirst("");
        report().ok();
        assertThat(cpuHours()).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Report any error to the help desk",
                "sacct: error: Ignoring ControlMachine since SlurmctldHost is set.",
                "sacct: error: DefMemPerCPU ignored, since it's mutually exclusive with DefMemPerNode",
                "sacct: error: NodeNames=n01 Sockets=0 is invalid, reset to 1",
                "sacct: error: The option CacheGroups is defunct, please remove it from slurm.conf."
            })
    void whatSacctSaysBesideAWholeExportReachesTheDigest(String line) {
        slurm.sacctFirst("echo " + Shell.quote(line) + " >&2");
        assertThat(report().ok().err()).containsOnlyOnce("sacct said: " + line);
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " ")).contains(line);
        assertThat(cpuHours()).isEqualTo(8);
    }

    @Test
    void aSliceThatIsNoExportIsNotKept() {
        slurm.sacctFirst("echo 'Your password has expired'; exit 0");
        assertThat(report().expect(1).err()).contains("Your password has expired");
        slurm.sacctFirst("");
        report().ok();
        assertThat(cpuHours()).isEqualTo(8);
    }

    @Test
    void aCallThatHangsIsEnded() {
        configure("timeout: 2s");
        slurm.sacctFirst("echo $$ >pid; exec sleep 600");
        assertThat(report().expect(1).err()).contains("sacct timed out after 2 s", "accounting.timeout");
        ProcessHandle.of(Long.parseLong(site.read("pid").strip()))
                .ifPresent(sacct -> assertThat(sacct.onExit()).succeedsWithin(Duration.ofMinutes(1)));
    }

    @Test
    void aMissingProgramNamesItsSetting() {
        site.settings("accounting: {sacct: ./absent/sacct, sacctmgr: ./absent/sacctmgr}");
        assertThat(report().expect(1).err()).contains("cannot run", "accounting.sacct)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--quiet", "--archive", "--email"})
    void aRestartListsEverySliceAgain(String mode) {
        configure("slice-days: 28");
        slurm.sacctFirst("[ \"$day\" != 2026-11-29 ] || exit 1");
        report(mode).expect(1);
        assertThat(site.file("archive")).doesNotExist();

        slurm.sacctFirst("");
        jobsOf(5);
        report(mode).ok();
        assertThat(slurm.firstDaysAskedFor()).startsWith("2026-11-01", "2026-11-29", "2026-11-01", "2026-11-29");
        assertThat(cpuHours()).isEqualTo(10);
    }

    @Test
    void aDryRunShowsTodaysRecordsAndKeepsNothing() {
        report().ok();
        jobsOf(5);
        report().ok();

        assertThat(cpuHours()).isEqualTo(10);
        assertThat(site.file("state")).doesNotExist();
        assertThat(site.file("archive")).doesNotExist();
    }

    @Test
    void daysThatHaveNotBegunAreNotAskedFor() {
        configure("slice-days: 28");
        report(cli().at(Instant.parse("2026-11-10T12:00:00Z")), List.of("--start", "2026-11-01", "--end", "2026-11-30"))
                .ok();

        assertThat(slurm.firstDaysAskedFor()).startsWith("2026-11-01", "2025-11-01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--archive", "--email"})
    void whatIsKeptOrSentAndEachLaterDryRunComeFromTodaysRecords(String mode) {
        report().ok();
        jobsOf(5);
        report(mode).ok();
        assertThat(cpuHours()).isEqualTo(10);
        jobsOf(6);
        report().ok();
        assertThat(cpuHours()).isEqualTo(12);
    }

    @Test
    void anExportThatASafeguardRefusedIsNotUsedAgain() {
        site.settings(site.read("site.yml").replace("max-gap-days: 0", "max-gap-days: 3"));
        site.jobs(Job.of("ada", "2026-11-01"));
        report("--email").expect(3);
        site.jobs(Job.of("ada", "2026-11-01").hours(24 * 29));
        report("--email").ok();
        assertThat(cpuHours()).isEqualTo(4 * 24 * 29);
    }

    @Test
    void anExportThatWasUnusableIsNotUsedAgain() {
        site.jobs();
        assertThat(report("--archive").expect(2).err())
                .contains("holds no job that ran")
                .doesNotContain("export that works");
        jobsOf(5);
        report("--archive").ok();
        assertThat(cpuHours()).isEqualTo(10);
    }

    private void jobsOf(int cpus) {
        site.jobs(
                Job.of("ada", "2026-11-01").with("JobID", 1).cpus(cpus),
                Job.of("ada", "2026-11-30").with("JobID", 2).cpus(cpus));
    }

    private void configure(String... accounting) {
        site.settings(slurm.settings(accounting) + """
                people: {accounts: {phys: grace}}
                safeguards: {max-gap-days: 0}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                """.formatted(smtp.getSmtp().getPort()));
    }

    private Outcome report(String... more) {
        return report(cli(), List.of(more));
    }

    private Outcome report(Cli cli) {
        return report(cli, List.of());
    }

    private Outcome report(Cli cli, List<String> more) {
        return cli.run("report", "sponsors", "--basepath", site.folder(), "--out", site.file("out"), more);
    }

    private long cpuHours() {
        return site.summary().get("cpu-seconds").asLong() / 3600;
    }
}
