package org.corehours.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.corehours.app.Main;
import org.corehours.platform.Host;
import org.corehours.platform.StopSignal;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTableTest {
    private static final String ME = System.getProperty("user.name");

    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        slurm = FakeSlurm.in(site);
        site.settings(slurm.settings());
    }

    @Test
    void asksSacctForOnesOwnLastSevenDays() {
        site.jobs(
                Job.of(ME, "2026-11-25").with("JobID", 1),
                Job.of(ME, "2026-11-26").with("JobID", 2).measured(0.75, 0.5),
                Job.of(ME, "2026-12-02").with("JobID", 3).with("State", "RUNNING"),
                Job.of("bo", "2026-12-01").with("JobID", 4));
        Outcome listed = jobs().ok();
        assertThat(slurm.calls())
                .singleElement()
                .asString()
                .startsWith("-u " + ME + " -L -D")
                .contains("-S 2026-11-26T00:00:00 -E 2026-12-03T00:00:00")
                .doesNotContain(" -X ");
        assertThat(listed.err()).isEmpty();
        assertThat(listed.out()).isEqualTo("""
                Jobs of %s, Nov 26, 2026 - Dec 2, 2026

                Job  Cluster  Account  Partition  Started       State      Wait   Time  Limit  Used  CPU-h  CPU  Mem
                2    alder    phys     cpu        Nov 26 10:00  COMPLETED    --  1h00m     --    --    4.0  75%%  50%%
                3    alder    phys     cpu        Dec 02 10:00  RUNNING      --  1h00m     --    --    4.0   --   --

                Total: 2 runs (1 COMPLETED, 1 RUNNING).
                8.0 CPU-hours, 75%% busy in the 4.0 that were measured.
                Memory: 50%% used at the peak, where measured.
                Not measured (--): 1 still running.
                """.formatted(ME));
    }

    @Test
    void foldsAnArrayIntoOneLineForEachCluster() {
        site.jobs(
                Job.of(ME, "2026-12-01").with("JobID", "70_1").hours(3).measured(1, 0.5),
                Job.of(ME, "2026-12-01")
                        .with("JobID", "70_2")
                        .with("State", "FAILED")
                        .measured(0.2, 0.1),
                Job.of(ME, "2026-12-01").with("JobID", "70_3").with("State", "TIMEOUT"),
                Job.of(ME, "2026-12-01").with("JobID", "70_1").with("Cluster", "birch"));
        assertThat(prose(jobs()))
                .contains(
                        "70_* alder phys cpu Dec 01 10:00 1/3 FAILED -- 3h00m -- -- 20 80% 40%",
                        "70_1 birch", "Total: 4 runs");
    }

    /** A month's threshold is 1,000 idle CPU-hours, so a week's is 233. */
    @ParameterizedTest
    @CsvSource({"26, true", "25, false"})
    void findingsTakeAmountsScaledToThePeriod(int hours, boolean found) {
        site.jobs(Job.of(ME, "2026-11-28").cpus(10).hours(hours).measured(0.1, 0.9));
        assertThat(prose(jobs()).contains("* Idle CPUs. The CPUs were busy 10% of the time"))
                .isEqualTo(found);
    }

    @Test
    void findingsAmongSeveralPeopleSayWhoseAndOutliveBrokenTemplates() {
        site.settings(slurm.settings() + "mail: {templates: gone}")
                .jobs(Job.of("bo", "2026-11-28").cpus(100).hours(9).measured(0.1, 0.9));
        Outcome listed = jobs("--account=phys");
        assertThat(prose(listed)).contains("Job User", "* bo: Idle CPUs.");
        assertThat(listed.err()).contains("built-in words");
        assertThat(slurm.calls().get(0)).startsWith("-a -A phys -L");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 60, 80, 120})
    void fitsTheTerminalAndKeepsTextHarmless(int columns) {
        site.jobs(
                Job.of("someone_with_a_very_long_name", "2026-12-01")
                        .with("JobID", "12345678_1000")
                        .with("State", "OUT_OF_MEMORY")
                        .gpus(1)
                        .measured(1, 1, 100),
                Job.of("b\033]0;x\007", "2026-12-01").with("Partition", "p\033[2J".repeat(30)));
        String table = onTerminal(columns, Map.of("NO_COLOR", "1"));
        assertThat(table.lines()).allMatch(line -> line.length() <= columns);
        assertThat(table).contains("12345678_1000").doesNotContain("\033", "\007");
        if (columns >= 80) {
            assertThat(table).containsPattern("Job +User .*State +Wait +Time +Limit .*CPU +GPU +Mem");
        }
    }

    @Test
    void findingsFitANarrowTerminalAndKeepTheirWordsAndTheirLinesToPaste() {
        site.jobs(Job.of("b$1\033[2J", "2026-11-28")
                .cpus(100)
                .hours(9)
                .with("State", "FAILED")
                .measured(0.1, 0.9));
        String wide = StringUtils.substringAfter(onTerminal(80, Map.of()), "WORTH A LOOK");
        String narrow = StringUtils.substringAfter(onTerminal(50, Map.of()), "WORTH A LOOK");
        assertThat(narrow)
                .contains("Idle CPUs", "Failed jobs")
                .doesNotContain("\033")
                .isEqualToNormalizingWhitespace(wide);
        assertThat(narrow.lines().filter(line -> line.length() > 50))
                .singleElement()
                .asString()
                .startsWith("      sacct -M alder")
                .isIn(wide.lines().toList());
    }

    @Test
    void narrowColumnsTakeTheRoomThatAWideOneCannotUse() {
        site.jobs(Job.of("ada", "2026-12-01"));
        assertThat(onTerminal(62, Map.of("NO_COLOR", "1"))).contains("CPU-h").doesNotContain("Started");
    }

    @Test
    void colourIsForATerminalThatWantsIt() {
        site.jobs(Job.of(ME, "2026-12-01").with("State", "FAILED"));
        assertThat(onTerminal(80, Map.of())).contains("\033[31mFAILED\033[0m");
        assertThat(List.of(
                        onTerminal(80, Map.of("NO_COLOR", "1")),
                        onTerminal(80, Map.of("TERM", "dumb")),
                        jobs().ok().out()))
                .allSatisfy(table -> assertThat(table).contains("FAILED").doesNotContain("\033"));
    }

    @Test
    void onlySponsorsNeedTheDirectorysSecret() {
        site.jobs(Job.of(ME, "2026-12-01")).settings(slurm.settings() + """
                people: {ldap: {url: "ldap://127.0.0.1:%d", bind-dn: cn=reports, password-file: secret}}
                """.formatted(Programs.freePort()));
        assertThat(jobs().ok().out()).contains("Total: 1 run ");
        assertThat(jobs("--csv").expect(2).err()).contains("cannot read the password-file");
        assertThat(jobs("--sponsor=curie").expect(2).err()).contains("cannot read the password-file");
    }

    @Test
    void anUnusualNameNeverReachesTheCommandLine() {
        site.jobs(Job.of("a;b", "2026-12-01"), Job.of("bo", "2026-12-01"));
        assertThat(jobs("--user=a;b").ok().out()).contains("Total: 1 run ");
        assertThat(slurm.calls())
                .noneMatch(call -> call.contains("a;b"))
                .first()
                .asString()
                .startsWith("-a -L");
    }

    @Test
    void aQuietWeekIsNoError() {
        site.jobs();
        assertThat(prose(jobs())).startsWith("No jobs of " + ME + " ran in Nov 26, 2026 - Dec 2, 2026.");
    }

    @Test
    void refusesAChoiceThatIsEmptyOrContradictsItself() {
        assertThat(jobs("--user", "").expect(2).err()).contains("--user needs at least one name");
        assertThat(jobs("--all", "--account=phys").expect(2).err()).contains("--all cannot go with");
        assertThat(slurm.calls()).isEmpty();
    }

    private Outcome jobs(Object... more) {
        return corehours("jobs", "--basepath", site.folder(), more);
    }

    private static String prose(Outcome outcome) {
        return outcome.ok().out().replaceAll("\\s+", " ");
    }

    private String onTerminal(int columns, Map<String, String> environment) {
        var out = new ByteArrayOutputStream();
        Host host = new Host(
                InputStream.nullInputStream(),
                new PrintStream(out, true, UTF_8),
                System.err,
                environment,
                Clock.fixed(Cli.NOW, ZoneOffset.UTC),
                false,
                new StopSignal(),
                new Host.Output(Host.Output.Kind.TERMINAL, columns));
        assertThat(Main.run(host, "jobs", "--all", "--basepath=" + site.folder()))
                .isZero();
        return out.toString(UTF_8);
    }

    @Test
    void anArrayShowsItsCommonestBadEnd() {
        site.jobs(
                Job.of(ME, "2026-12-01").with("JobID", "70_1").with("State", "OUT_OF_MEMORY"),
                Job.of(ME, "2026-12-01").with("JobID", "70_2").with("State", "TIMEOUT"),
                Job.of(ME, "2026-12-01").with("JobID", "70_3").with("State", "TIMEOUT"));
        assertThat(prose(jobs())).contains("2/3 TIMEOUT");
    }

    @Test
    void stateChoosesRunsAndLeavesOutFindingsThatWouldBeAboutThemAlone() {
        site.jobs(
                Job.of(ME, "2026-11-28").with("JobID", 1).cpus(100).hours(9).with("State", "FAILED"),
                Job.of(ME, "2026-11-29").with("JobID", "2_1").with("State", "TIMEOUT"),
                Job.of(ME, "2026-11-29").with("JobID", "2_2"),
                Job.of(ME, "2026-11-30").with("JobID", 3).with("State", "CANCELLED by 1042"));

        assertThat(prose(jobs())).contains("Failed jobs");
        assertThat(prose(jobs("--state=failed,TO")))
                .contains("in the state FAILED or TIMEOUT", "Total: 2 runs")
                .doesNotContain("Failed jobs");
        assertThat(jobs("--state=cancelled", "--csv").ok().out().lines()).hasSize(2);
        assertThat(jobs("--state=failed,timeout", "--ids").ok().out()).isEqualTo("1\n2_1\n");
        assertThat(jobs("--state=preempted", "--ids").ok().out()).isEmpty();
        assertThat(jobs("--state=broken").expect(2).err()).contains("is not one of boot_fail, cancelled");
        assertThat(jobs("--state=pending").expect(2).err()).contains("corehours jobs JOBID");
    }

    @Test
    void idsOfSeveralClustersAreRefusedUnlessOneIsChosen() {
        site.jobs(
                Job.of(ME, "2026-12-01").with("JobID", 1),
                Job.of(ME, "2026-12-01").with("JobID", 2).with("Cluster", "birch"));

        Outcome mixed = jobs("--ids").expect(2);
        assertThat(mixed.err()).contains("several clusters (alder, birch)");
        assertThat(mixed.out()).isEmpty();
        assertThat(jobs("--ids", "--cluster=birch").ok()).isEqualTo(new Outcome(0, "2\n", ""));
    }

    /** This sacct prints the fields that it is asked for, with the delimiter that it is given, and escapes nothing. */
    @Test
    void aNameThatHoldsAWholeRecordOrAHeaderStaysAName() {
        site.write("name", "a|b\nJobID,User,Start,ElapsedRaw,NCPUS\n7,eve,1796100000,60,1\n\033[2J");
        slurm.sacctFirst("""
                for word; do case $word in --delimiter=*) d=${word#*=} ;; esac; done
                echo "$word" | sed "s/,/$d/g"
                gap=
                for field in $(echo "$word" | tr , ' '); do
                    printf %s "$gap"; gap=$d
                    case $field in
                    JobID | NCPUS | ElapsedRaw) printf 5 ;;
                    User) printf ada ;;
                    Start) printf 1796100000 ;;
                    JobName) cat name ;;
                    esac
                done
                echo; exit""");

        assertThat(jobs("--all").ok().err()).isEmpty();
        assertThat(onTerminal(80, Map.of("NO_COLOR", "1")))
                .containsPattern("(?m)^5 +a\\|b\\?JobID,User,\\+ +ada ")
                .contains("Total: 1 run ");
        assertThat(onTerminal(45, Map.of("NO_COLOR", "1"))).doesNotContain("Name");
        assertThat(jobs("5").ok().out()).contains("a|b?JobID,User,Start,ElapsedRaw,NCPUS?7,eve,1796100000,60,1??[2J\n");
    }
}
