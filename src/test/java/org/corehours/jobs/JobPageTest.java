package org.corehours.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.cli;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code corehours jobs ID} on exports. The forms of the records are those that Slurm printed on the lab. */
class JobPageTest {
    private static final String HEADER =
            "JobID|JobIDRaw|User|Cluster|State|ExitCode|Reason|Submit|Start|End|ElapsedRaw|TimelimitRaw|AllocTRES|NTasks|TotalCPU|MaxRSS\n";
    private static final long START = 1_500_000_000;
    private static final String ONE_NODE = "cpu=8,mem=256G,node=1";

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        site.settings(FakeSlurm.in(site).settings());
    }

    @Test
    void showsAnOldJobOfSomeoneElseWithLinesToPaste() {
        Outcome page = jobs(
                job("43", "COMPLETED", "0:0", 3600) + step("43.batch", "COMPLETED", "0:0", 3600, "00:54:00", "10G"),
                "43",
                "--timezone=America/New_York");

        assertThat(page.ok().err()).isEmpty();
        assertThat(page.out()).isEqualTo("""
                Job 43 on alder: COMPLETED

                It completed with exit code 0.

                User       ada
                Exit code  0
                Submitted  2017-07-13 22:40:00 EDT
                Started    2017-07-13 22:40:00 EDT
                Ended      2017-07-13 23:40:00 EDT

                        Asked for  Used
                Time    02:00:00   01:00:00 (50%)
                Nodes   1
                CPUs    8          0.9 busy on average (11%)
                Memory  256 GB     10 GB at the peak (4%)

                Step   State      Exit  Tasks      Time  CPU time  Memory
                batch  COMPLETED     0      1  01:00:00  00:54:00   10 GB

                On average, it kept no more than 1 of 8 CPUs busy. If the script starts MPI with
                mpirun or mpiexec, lower its number of tasks, and leave out the lines below. If
                it tells the program how many CPUs to use, lower that too, and check that a run
                is not much slower. For the same work, replace any --nodes (-N), --ntasks (-n),
                --ntasks-per-node, --ntasks-per-socket, --exclusive, --cpus-per-task (-c) or
                --mincpus line with:
                    #SBATCH --nodes=1
                    #SBATCH --ntasks=1
                    #SBATCH --cpus-per-task=1

                The highest peak of memory was 10 GB on a node, and the line below leaves room
                above it. Other runs of the same script may need more. For the same work,
                replace any --mem, --mem-per-cpu or --mem-per-gpu line with:
                    #SBATCH --mem=12G
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FAILED            | 3:0   | 3600 | ended with exit code 3 or 131. Before Slurm 25.11
            FAILED            | 9:0   | 3600 | 137 when a program was ended by signal 9 (SIGKILL
            FAILED            | 0:46  | 3600 | could not set up its environment
            FAILED            | 0:52  | 3600 | could not start its processes
            FAILED            | 0:0   | 3600 | shows the code 128 as 0
            FAILED            | 127:0 | 3600 | when a command is not found
            FAILED            | 139:0 | 3600 | signal 11 (SIGSEGV
            FAILED            | 0:11  | 3600 | it was ended by signal 11 (SIGSEGV
            FAILED            | 0:53  | 3600 | could not open its output file
            FAILED            |       | 3600 | has no exit code
            OUT_OF_MEMORY     | 0:125 | 3600 | It ran out of memory, and Slurm killed one or more of its processes. It had 256 GB.
            TIMEOUT           | 0:0   | 7200 | reached its time limit of 02:00:00
            TIMEOUT           | 0:0   | 7170 | after 01:59:30, before its time limit of 02:00:00
            CANCELLED by 0    | 0:0   | 3600 | cancelled by root
            CANCELLED by 1042 | 0:0   | 3600 | cancelled by the user with the UID 1042
            NODE_FAIL         | 0:0   | 3600 | Its node failed
            PREEMPTED         | 0:0   | 3600 | to make room for a job with a higher priority
            """)
    void saysWhyAJobEndedAndNeverAdvisesLessForIt(String state, String exit, int seconds, String words) {
        String export = job("43", state, Objects.toString(exit, ""), seconds)
                + step("43.batch", "FAILED", "1:0", seconds, "00:54:00", "10G");

        assertThat(prose(export, "43")).contains(words).doesNotContain("#SBATCH", "signal 125", "Exit code 0");
    }

    @ParameterizedTest
    @CsvSource({
        "FAILED, FAILED It ran out of memory",
        "COMPLETED, But its results may be incomplete",
        "CANCELLED by 0, CANCELLED It ran out of memory",
        "CANCELLED by 1042, It was cancelled by the user with the UID 1042.",
        "TIMEOUT, try more memory before more time"
    })
    void aStepThatWasKilledForMemoryIsFoundUnderAnyState(String state, String words) {
        String export = job("43", state, "0:0", 7200)
                + step("43.batch", state, "0:0", 7200, "00:00:01", "1M")
                + step("43.0", "OUT_OF_MEMORY", "0:125", 7200, "00:54:00", "10G");

        assertThat(prose(export, "43"))
                .contains("Slurm killed a process in its step 0", words)
                .doesNotContain("#SBATCH", "Ask for more with --time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            43   | c1      |    | The node c1 failed
            43   | c[1-2]  | c2 | The node c2 failed
            43   | c[1-2]  | c9 | One of its nodes failed
            43+1 | c1      | c9 | The node c9 failed
            43+1 | c1      |    | A node of this part, or of another part of the job, failed
            """)
    void namesOnlyTheNodeThatFailed(String id, String nodes, String failedNode, String words) {
        String export =
                "JobID|User|State|Start|End|NCPUS|NNodes|NodeList|FailedNode\n%s|ada|NODE_FAIL|%d|%d|2|%d|%s|%s\n"
                        .formatted(
                                id,
                                START,
                                START + 60,
                                nodes.contains("[") ? 2 : 1,
                                nodes,
                                Objects.toString(failedNode, ""));
        Outcome page = cli().reading(export).run("jobs", "--basepath", site.folder(), "--input", "-", "43");

        assertThat(StringUtils.normalizeSpace(page.ok().out())).contains(words);
    }

    @Test
    void theDebugCommandStartsAsTheSiteSays() {
        String export = job("43", "FAILED", "1:0", 60);
        assertThat(prose(export, "43")).contains("nodes: corehours debug-script --cluster alder 43 | bash");

        site.settings(FakeSlurm.in(site).settings() + "site: {command: module load ch%gcc && corehours}");
        assertThat(prose(export, "43"))
                .contains("nodes: module load ch%gcc && corehours debug-script --cluster alder 43 | bash");
    }

    @Test
    void theLaunchersPathIsGivenOnlyIfThePathHasNoCorehours() {
        Map<String, String> environment = Map.of("PATH", site.folder().toString());
        assertThat(Lookup.command(environment, "/my tools/corehours")).isEqualTo("'/my tools/corehours'");

        assertThat(site.write("corehours", "").file("corehours").toFile().setExecutable(true))
                .isTrue();
        assertThat(Lookup.command(environment, "/my tools/corehours")).isEqualTo("corehours");
    }

    @Test
    void anExportThatLacksStepsGivesNoAdvice() {
        String export = job("43", "COMPLETED", "0:0", 3600)
                + step("43.batch", "COMPLETED", "0:0", 3600, "00:00:01", "1M")
                + step("43.1", "COMPLETED", "0:0", 600, "00:09:00", "10G")
                + job("44", "COMPLETED", "0:0", 60);

        assertThat(prose(export, "43")).contains("The export may lack steps").doesNotContain("#SBATCH");
    }

    @Test
    void anArraysMemoryLineCoversItsLargestTask() {
        String export = IntStream.rangeClosed(1, 30)
                .mapToObj(task -> job("70_" + task, "COMPLETED", "0:0", 3600)
                        + step(
                                "70_" + task + ".batch",
                                "COMPLETED",
                                "0:0",
                                3600,
                                "00:54:00",
                                task == 29 ? "50G" : "1G"))
                .collect(Collectors.joining());

        assertThat(prose(export, "70"))
                .contains("Array 70 on alder: 30 COMPLETED", "These are 20 of 30", "#SBATCH --mem=60G")
                .doesNotContain("--cpus-per-task=");
    }

    @Test
    void someTasksOfAnArrayGiveNoLineForTheScriptThatAllShare() {
        String small = IntStream.of(1, 2)
                .mapToObj(task -> job("70_" + task, "COMPLETED", "0:0", 3600)
                        + step("70_" + task + ".batch", "COMPLETED", "0:0", 3600, "00:54:00", "1G"))
                .collect(Collectors.joining());
        String killed = job("70_3", "OUT_OF_MEMORY", "0:125", 3600);
        String requeued = job("70_2", "PREEMPTED", "0:0", 600);

        assertThat(prose(small, "70")).contains("#SBATCH --mem=");
        assertThat(prose(small + killed, "70_1")).contains("Job 70_1").doesNotContain("#SBATCH");
        assertThat(prose(small + killed, "70", "--state=completed"))
                .contains("2 COMPLETED")
                .doesNotContain("#SBATCH");
        assertThat(prose(requeued + later(small, 700), "70"))
                .contains("2 COMPLETED")
                .doesNotContain("#SBATCH");
    }

    @Test
    void anArrayCountsItsWaitingTasksAndFindsEachOfThem() {
        String export = job("70_1", "FAILED", "2:0", 60)
                + job("70_2", "COMPLETED", "0:0", 60)
                + pending("70_[3-9:2,20%4]", "JobArrayTaskLimit");

        assertThat(prose(export, "70"))
                .contains("1 FAILED, 1 COMPLETED, 5 PENDING", "exit code 2", "as many tasks at once");
        assertThat(prose(export, "70_7")).contains("PENDING It has not started.");
        assertThat(jobs(export, "70_4").expect(2).err()).contains("the input has no job 70_4");
        assertThat(jobs(export, "70", "--state=failed", "--ids").ok().out()).isEqualTo("70_1\n");
        assertThat(prose(export.replace("20%4]", "20-2...]"), "70")).contains("at least 4 PENDING");
    }

    @Test
    void aRequeuedJobIsOnePageAndAReusedIdIsTwo() {
        String first = job("43", "NODE_FAIL", "0:0", 60);
        String second = job("43", "COMPLETED", "0:0", 60);

        assertThat(prose(first + later(second, 70) + first, "43"))
                .startsWith("Job 43 on alder: COMPLETED")
                .containsOnlyOnce("An earlier run of 00:01:00 ended as NODE_FAIL");
        assertThat(prose(first + later(second, 9_000_000), "43")).contains("alder: NODE_FAIL", "alder: COMPLETED");
    }

    @Test
    void theSameIdOnTwoClustersIsTwoJobsUnlessOneIsChosen() {
        String export = job("43", "FAILED", "1:0", 60)
                + job("43", "COMPLETED", "0:0", 60).replace("alder", "birch");

        assertThat(prose(export, "43")).contains("on alder: FAILED", "on birch: COMPLETED");
        assertThat(prose(export, "43", "--cluster=birch")).doesNotContain("alder");
        assertThat(jobs(export, "43", "--ids").expect(2).err()).contains("several clusters (alder, birch)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AssocGrpBillingMinutes        | its account has a limit on the total use of billing units, and too little
            QOSGrpWallLimit               | its QOS has a limit on the total use of run time
            AssocGrpCPURunMinutesLimit    | on CPUs multiplied by the running jobs' remaining time
            QOSMaxGRESPerUser             | a limit for each person on GPUs or other devices in use at one time
            MaxMemoryRunMinsPerAccount    | its QOS has a limit for each account on memory multiplied
            AssocMaxJobsLimit             | a limit on running jobs
            QOSMaxWallDurationPerJobLimit | allows one job: the limit is on run time. Waiting will not help
            QOSMinCpuNotSatisfied         | less than the minimum of CPUs
            MaxMemPerLimit                | more memory for each CPU or node than is allowed
            Priority                      | higher priority are ahead
            SomethingNew                  | It has not started. Slurm's last recorded reason is SomethingNew
            None                          | The queue has the reason: squeue -M alder -j 43
            """)
    void saysWhyAJobWaits(String reason, String words) {
        assertThat(prose(pending("43", reason), "43")).contains(words);
    }

    @Test
    void aPendingJobIsStillShownIfTheControllerIsDown() {
        FakeSlurm.in(site)
                .script("scontrol", "echo 'slurm_load_jobs error: Unable to contact slurm controller' >&2; exit 1");
        site.write("jobs.psv", HEADER + pending("43", "AssocGrpJobsLimit"));

        assertThat(StringUtils.normalizeSpace(corehours("jobs", "--basepath", site.folder(), "43")
                        .ok()
                        .out()))
                .contains("a limit on running jobs", "may be out of date");
    }

    @Test
    void printsWhatItFindsAndFailsForTheRest() {
        Outcome some = jobs(job("43", "COMPLETED", "0:0", 60), "44,43").expect(2);

        assertThat(some.out()).startsWith("Job 43");
        assertThat(some.err()).contains("the input has no job 44");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "43;id", "43.batch", "4294967339", "43 --csv", "43 --user=ada"})
    void refusesWhatIsNoIdOrContradictsOneBeforeSacctIsCalled(String words) {
        assertThat(corehours("jobs", "--basepath", site.folder(), words.split(" "))
                        .expect(2)
                        .err())
                .containsPattern("is not a job id|cannot go with a job id");
        assertThat(site.file("calls")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05", "26.05"})
    void readsNamesAndSignalsFromJson(String version) {
        String page = corehours(
                        "jobs",
                        "2",
                        "--cluster=alpha",
                        "--basepath",
                        site.folder(),
                        "--input",
                        "src/test/resources/cases/json/slurm-" + version + ".json.gz")
                .ok()
                .out();

        assertThat(StringUtils.normalizeSpace(page))
                .contains("reached its time limit of 00:01:00", "Name timeout", "batch batch CANCELLED signal 15");
    }

    @ParameterizedTest
    @CsvSource({"0xFFFF8, 17", "0x1A8, 4", "'3-9:2%2', 4"})
    void theWaitingTasksInJsonAreTheBitsOfAMask(String tasks, int count) {
        String json = """
            {"jobs": [{"job_id": 80, "user": "ada", "state": {"current": ["PENDING"]}, "time": {"start": 0, "elapsed": 0},
             "array": {"job_id": 80, "task_id": {"set": false}, "task": "%s"}},
             {"job_id": 81, "user": "ada", "state": {"current": ["FAILED"]}, "exit_code": {"return_code": 127},
             "time": {"start": 1500000000, "end": 1500000060, "elapsed": 60}, "array": {"job_id": 80, "task_id": 1},
             "tres": {"allocated": [{"type": "cpu", "count": 1}]}}]}""".formatted(tasks);
        Outcome pages =
                cli().reading(json).run("jobs", "--basepath", site.folder(), "--input", "-", "80", "80_7", "80_2");
        assertThat(StringUtils.normalizeSpace(pages.out()))
                .contains(count + " PENDING", "exit code 127. A shell", "Job 80_[3");
        assertThat(pages.expect(2).err()).contains("has no job 80_2");
    }

    @Test
    void stepsSideBySideGiveOnePeakOfMemory() {
        String export = job("43", "COMPLETED", "0:0", 3600)
                + IntStream.range(0, 16)
                        .mapToObj(n -> step("43." + n, "COMPLETED", "0:0", 3600, "00:30:00", "2G"))
                        .collect(Collectors.joining());
        assertThat(prose(export, "43")).contains("32 GB at the peak (12%)", "The highest peak of memory was 32 GB");
    }

    private static String job(String id, String state, String exit, long seconds) {
        return "%s||ada|alder|%s|%s|None|%d|%d|%d|%d|120|%s|||\n"
                .formatted(id, state, exit, START, START, START + seconds, seconds, ONE_NODE);
    }

    private static String step(String id, String state, String exit, long seconds, String cpu, String memory) {
        return "%s|||alder|%s|%s||%d|%d|%d|%d||%s|1|%s|%s\n"
                .formatted(id, state, exit, START, START, START + seconds, seconds, ONE_NODE, cpu, memory);
    }

    private static String pending(String id, String reason) {
        return "%s||ada|alder|PENDING|0:0|%s|%d|Unknown|Unknown|0|120|||00:00:00|\n".formatted(id, reason, START);
    }

    private static String later(String record, long seconds) {
        return Pattern.compile("\\d{10}")
                .matcher(record)
                .replaceAll(time -> Long.toString(Long.parseLong(time.group()) + seconds));
    }

    private Outcome jobs(String export, Object... more) {
        return cli().reading(HEADER + export).run("jobs", "--basepath", site.folder(), "--input", "-", more);
    }

    private String prose(String export, Object... more) {
        return StringUtils.normalizeSpace(jobs(export, more).ok().out());
    }
}
