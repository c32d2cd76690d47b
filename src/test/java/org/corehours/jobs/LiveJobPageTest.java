package org.corehours.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code corehours jobs ID} with a sacct and a controller that answer from files. */
class LiveJobPageTest {
    private static final String HEADER =
            "JobID|User|Cluster|Account|Partition|QOS|State|ExitCode|Submit|Start|ElapsedRaw|TimelimitRaw|AllocTRES|ReqTRES|TotalCPU|SLUID\n";
    private static final String SLUID = "s8FXJKCN0F1500";
    private static final String RESERVED =
            "GrpTRESMins=cpu=N(60000),billing=600000(60000) GrpTRESRunMins=cpu=N(450000),billing=N(450000)";

    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        slurm = FakeSlurm.in(site).script("scontrol", """
                case "$*" in
                *'show job'*) [ "$SLURM_TIME_FORMAT" = %s ] && cat job ;;
                *'show partition short') echo 'MaxTime=04:00:00 QoS=N/A' ;;
                *'show partition brief') echo 'MaxTime=00:30:00 QoS=N/A' ;;
                *'show partition capped') echo 'MaxTime=UNLIMITED QoS=part' ;;
                *'qos=part flags=qos') echo 'QOS=part(2) MaxWallPJ=1440' ;;
                *'show partition'*) echo 'MaxTime=UNLIMITED QoS=N/A' ;;
                *flags=assoc) cat associations ;;
                *flags=qos) cat qos ;;
                *config) cat config ;;
                *nodes) cat nodes ;;
                esac""");
        site.settings(slurm.settings()).write("config", "AccountingStorageEnforce = associations,limits,qos,safe\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            short         | BadConstraints                | true
            short,general | BadConstraints                | false
            short,general | PartitionTimeLimit            | false
            short,brief   | PartitionTimeLimit            | true
            short,general | QOSMaxWallDurationPerJobLimit | false
            short         | QOSMaxWallDurationPerJobLimit | true
            short,general | InvalidAccount                | true
            """)
    void aReasonOfOnePartitionIsNotFinalForAJobThatNamesSeveral(String partitions, String reason, boolean isFinal) {
        waits("PENDING", reason, partitions);
        String page = page("7");
        assertThat(page.contains("Waiting will not help")).as(page).isEqualTo(isFinal);
        assertThat(page.contains("It can still start in another")).as(page).isEqualTo(!isFinal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RESV_DEL_HOLD | Reservation_course_1_was_deleted            | its reservation was deleted | true
            PENDING       | user_env_retrieval_failed_requeued_held     | login environment           | true
            PENDING       | launch_failed_requeued_held                 | could not launch it         | true
            REQUEUE_HOLD  | launch_failure_limit_exceeded_requeued_held | too many times              | false
            SPECIAL_EXIT  | job_requeued_in_special_exit_state          | requeued and held           | true
            """)
    void aHeldJobStillWaits(String state, String reason, String words, boolean ownerMayRelease) {
        waits(state, reason, "cpu");
        String page = page("7");
        assertThat(page).contains("It has not started.", words);
        assertThat(page.contains("scontrol -M oak release 7")).isEqualTo(ownerMayRelease);
    }

    @Test
    void aRequeuedJobThatHasNoNewRecordYetSaysWhyItWaits() {
        waits("REQUEUE_HOLD", "job_requeued_in_held_state", "cpu");
        site.write("jobs.psv", HEADER + ran("REQUEUED", "0:0", 2, "01:00:00"));
        assertThat(page("7")).contains("It has not started again. It was requeued and held.", "release 7");
    }

    @Test
    void theExpectedStartHasItsZoneWhateverTheUsersTimeFormat() {
        waits("PENDING", "Priority", "cpu");
        assertThat(page("7", "--timezone=Europe/Berlin")).contains("to start at 2027-01-02 10:00:00 CET");
    }

    @Test
    void onlyThePersonsOwnMaxLimitsApplyInEachOfTheJobsPartitions() {
        waits("PENDING", "AssocMaxJobsLimit", "cpu,gpu");
        site.write(
                "associations",
                account("MaxJobs=50(3)")
                        + person("", "MaxJobs=40(0)")
                        + person("cpu", "MaxJobs=2(2)")
                        + person("gpu", "MaxJobs=1(1)")
                        + person("big", "MaxJobs=9(0)"));
        assertThat(page("7"))
                .contains("ines in the account optics and the partition cpu is 2 jobs", "the partition gpu is 1 job")
                .doesNotContain("50 jobs", "40 jobs", "9 jobs");
    }

    @ParameterizedTest
    @CsvSource({"PartitionTimeLimit", "QOSMaxWallDurationPerJobLimit", "AssocMaxCpuMinutesPerJobLimit"})
    void aJobWithATimeMinCanStartWithAShorterLimit(String reason) {
        waits("PENDING", reason, "short");
        site.write("job", site.read("job").replace("TimeMin=N/A", "TimeMin=02:00:00"));

        assertThat(page("7")).contains("--time-min of 02:00:00").doesNotContain("Waiting will not help");
    }

    @ParameterizedTest
    @CsvSource({"'', part, normal", "OverPartQOS, normal, part"})
    void onlyOneQosHasItsLimitApplied(String flags, String applied, String replaced) {
        waits("PENDING", "QOSMaxWallDurationPerJobLimit", "capped");
        site.write("qos", "QOS=normal(1) MaxWallPJ=60\n");
        slurm.sacctmgr("printf 'Name|Flags|UsageFactor\\nnormal|" + flags + "|1.0\\n'");

        assertThat(page("7")).contains("limit of the QOS " + applied).doesNotContain("limit of the QOS " + replaced);
    }

    @Test
    void safeAlsoFitsTheJobIntoGrpWall() {
        waits("PENDING", "AssocGrpWallLimit", "cpu");
        site.write("associations", account("GrpWall=3000(600.00)"));

        assertThat(page("7")).contains("2,400 minutes are free. This job asks for 2,880.", "a --time of 40 hours");
    }

    @Test
    void aJobThatWasGivenAWholeNodeGetsLinesForWhatItUsed() {
        site.write("jobs.psv", """
                JobID|User|Cluster|State|ExitCode|Start|ElapsedRaw|AllocTRES|ReqTRES|NTasks|TotalCPU
                7|ines|oak|COMPLETED|0:0|1793872800|36000|cpu=128,node=1|cpu=1,node=1||8-08:00:00
                7.batch||oak|COMPLETED|0:0|1793872800|36000|cpu=128,node=1||1|00:00:01
                7.0||oak|COMPLETED|0:0|1793872800|36000|cpu=128,node=1||1|8-07:59:59
                """);

        assertThat(page("7")).contains("#SBATCH --cpus-per-task=2", "--exclusive");
    }

    @Test
    void safeSetsTimeAsideForRunningJobs() {
        waits("PENDING", "AssocGrpBillingMinutes", "cpu");
        site.write("associations", account(RESERVED));
        assertThat(page("7"))
                .contains(
                        "450,000 billing-minutes are set aside for running jobs, and 90,000 are free. This job asks for 184,320.",
                        "if the running jobs end early enough",
                        "a --time of 23 hours",
                        "scontrol -M oak update JobId=7 TimeLimit=23:00:00")
                .doesNotContain("when the limit is raised");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GrpTRESMins=cpu=6400(0) GrpTRESRunMins=cpu=N(0)           |                 | 01:40:00
            GrpTRESMins=mem=983040(0) GrpTRESRunMins=mem=N(0)         |                 | 01:00:00
            GrpTRESMins=gres/gpu=0(0) GrpTRESRunMins=gres/gpu=N(0)    |                 | 23:00:00
            GrpTRESRunMins=cpu=6400(3200)                             |                 | 00:50:00
            GrpTRESMins=cpu=6400(6400) GrpTRESRunMins=cpu=N(0)        |                 |
            GrpJobs=N(0)                                              | UsageFactorSafe | 11:00:00
            """)
    void theShorterTimeFitsEveryLimit(String personal, String flags, String time) {
        waits("PENDING", "AssocGrpBillingMinutes", "cpu");
        site.write("associations", account(RESERVED) + person("", personal));
        slurm.sacctmgr("printf 'Name|Flags|UsageFactor\\nnormal|" + Objects.toString(flags, "") + "|2.0\\n'");
        assertThat(StringUtils.substringBetween(page("7"), "TimeLimit=", " ")).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limits      | cpu=900(100),gres/gpu=0(0) |              | false
            limits      | cpu=900(900)               |              | true
            limits      | cpu=900(900)               | cpu=5000(10) | false
            limits,safe | cpu=900(900)               |              | false
            """)
    void anEarlyTimeoutIsBlamedOnlyOnALimitThatCanStopTheJob(
            String enforced, String ofAccount, String ofQos, boolean blamed) {
        site.write("config", "AccountingStorageEnforce = " + enforced + "\n")
                .write("associations", account("GrpTRESMins=" + ofAccount))
                .write("qos", "QOS=normal(1) GrpTRESMins=" + Objects.toString(ofQos, "") + "\n")
                .write("jobs.psv", HEADER + ran("TIMEOUT", "0:0", 2, "01:00:00"));
        assertThat(page("7").contains("Its allocation is used up now")).isEqualTo(blamed);
    }

    @ParameterizedTest
    @CsvSource({
        "slurm-wlm 22.05.8, 127 or 255.",
        "slurm 25.05.3, 127 or 255.",
        "slurm 25.11.0, 127.",
        "nonsense, 127 or 255."
    })
    void theVersionOfSacctDecidesWhetherACodeHasTwoReadings(String version, String codes) {
        slurm.sacctFirst("if [ \"$1\" = --version ]; then echo " + version + "; exit; fi");
        site.write("jobs.psv", HEADER + ran("FAILED", "127:0", 2, "01:00:00"));
        assertThat(page("7")).contains("ended with exit code " + codes);
    }

    /** The job asked for {@code asked} CPUs, and kept one of its two busy. */
    @ParameterizedTest
    @CsvSource({"2, 1, true", "2, 2, false", "2, 0, false", "1, 1, false"})
    void halfOfTheCpusIsWasteOnlyWhereEachIsKnownToBeACore(int asked, int threads, boolean hasLines) {
        site.write(
                        "nodes",
                        threads == 0
                                ? ""
                                : "NodeName=n1 CoresPerSocket=8\n   CPUTot=%d\n   Sockets=2\n   ThreadsPerCore=2\n"
                                        .formatted(16 * threads))
                .write("jobs.psv", HEADER + ran("COMPLETED", "0:0", asked, "09:48:00"));
        assertThat(page("7").contains("#SBATCH")).isEqualTo(hasLines);
    }

    @Test
    void aSluidGivesItsOwnRunAndNoAdviceThatIgnoresTheOthers() {
        String last = ran("COMPLETED", "0:0", 2, "00:10:00");
        site.write("jobs.psv", HEADER + last);
        assertThat(run(SLUID).expect(2).err()).contains("only from Slurm 26.05 on");
        slurm.knowingFields("SLUID OriginalSLUID");
        assertThat(page("S8fxjkcnOfl500")).startsWith("Job 7 on oak: COMPLETED").contains("#SBATCH");
        assertThat(slurm.calls().get(0)).contains("-j " + SLUID, ",SLUID,OriginalSLUID,");

        String first = ran("PREEMPTED", "0:0", 2, "00:10:00")
                .replace("1793872", "1793835")
                .replace(SLUID, "s8FXJKCN0F1400");
        site.write("jobs.psv", HEADER + first + last);
        assertThat(page(SLUID)).contains("COMPLETED").doesNotContain("#SBATCH");
        assertThat(page("s8FXJKCN0F1400")).startsWith("Job 7 on oak: PREEMPTED");
    }

    @Test
    void aPurgedJobIsFoundInTheArchive() {
        site.write("jobs.psv", HEADER + ran("COMPLETED", "0:0", 2, "01:00:00"))
                .settings(slurm.settings() + "site: {timezone: UTC}\nsafeguards: {max-gap-days: 0}");
        Cli.corehours(site.reportArguments("sponsors", "--archive")).ok();
        site.write("jobs.psv", HEADER);
        assertThat(run("7", "8").expect(2).err())
                .contains(
                        "no job 7, 8",
                        "The archive still has job 7.",
                        "jobs --user ines --start 2026-11-05 --end 2026-11-05")
                .doesNotContain("has job 8");
    }

    private void waits(String state, String reason, String partitions) {
        site.write("jobs.psv", HEADER + "7|ines|oak|optics|old|normal|PENDING|0:0|1793872740|Unknown|0|60||||\n")
                .write("job", """
                        JobId=7 JobName=
                           Priority=9120 Nice=0 Account=optics QOS=normal
                           JobState=%s Reason=%s Dependency=(null)
                           RunTime=00:00:00 TimeLimit=2-00:00:00 TimeMin=N/A
                           StartTime=1798880400 EndTime=Unknown Deadline=N/A
                           Partition=%s AllocNode:Sid=login1:4242
                           ReqTRES=cpu=64,mem=16G,node=1,billing=64
                           AllocTRES=(null)
                        """.formatted(state, reason, partitions));
    }

    private static String ran(String state, String exit, int cpusAsked, String cpuTime) {
        return "7|ines|oak|optics|cpu|normal|%s|%s|1793872740|1793872800|36000|900|cpu=2,node=1|cpu=%d,node=1|%s|%s\n"
                .formatted(state, exit, cpusAsked, cpuTime, SLUID);
    }

    private static String account(String limits) {
        return "ClusterName=oak Account=optics UserName= Partition= ParentAccount= " + limits + "\n";
    }

    private static String person(String partition, String limits) {
        return "ClusterName=oak Account=optics UserName=ines(5001) Partition=" + partition + " ParentAccount= " + limits
                + "\n";
    }

    private Outcome run(Object... words) {
        return Cli.cli().with(Map.of("SLURM_TIME_FORMAT", "relative")).run("jobs", "--basepath", site.folder(), words);
    }

    private String page(Object... words) {
        return StringUtils.normalizeSpace(run(words).ok().out());
    }
}
