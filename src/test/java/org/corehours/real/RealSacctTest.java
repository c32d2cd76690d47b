package org.corehours.real;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The installed command on a real slurmdbd, whose two minutes of jobs are stretched over a month that is past. */
@Tag("real")
@Tag("slurm")
class RealSacctTest {
    private static final LocalDate FIRST = LocalDate.now(UTC).minusDays(100);
    private static final LocalDate LAST = FIRST.plusDays(29);
    private static final Pattern GPUS = Pattern.compile("gres/gpu=(\\d+)");

    private static SlurmLab lab;
    private static StretchedJobs stretched;

    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private Site site;

    private record Usage(long jobs, long cpuSeconds, long gpuSeconds) {
        Usage plus(Usage other) {
            return new Usage(jobs + other.jobs, cpuSeconds + other.cpuSeconds, gpuSeconds + other.gpuSeconds);
        }
    }

    @BeforeAll
    static void stretch() {
        lab = SlurmLab.shared();
        stretched = new StretchedJobs(lab, FIRST.atTime(5, 0).toEpochSecond(UTC));
    }

    @AfterAll
    static void restore() {
        stretched.close();
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
        configure("UTC", "slice-days: 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Asia/Kolkata"})
    void totalsEqualThoseWorkedOutFromSacctsOwnOutput(String zone) {
        // Jobs cross both ends of these days.
        LocalDate first = FIRST.plusDays(3);
        LocalDate last = FIRST.plusDays(12);
        configure(zone, "slice-days: 3");
        lab.run(report(first, last)).ok();
        Map<String, Usage> reported = new TreeMap<>();
        site.usage()
                .forEach(row -> reported.merge(
                        row.get("cluster") + " " + row.get("netid"),
                        new Usage(
                                Long.parseLong(row.get("jobs")),
                                Long.parseLong(row.get("cpu-seconds")),
                                Long.parseLong(row.get("gpu-seconds"))),
                        Usage::plus));
        assertThat(reported)
                .containsKeys("alpha labann", "alpha labbob", "alpha labcho", "beta labann")
                .isEqualTo(workedOut(midnight(first, zone), midnight(last.plusDays(1), zone)));
        assertThat(site.summary().at("/records/rejected").asInt()).isZero();
    }

    @Test
    void slicesThatCutThroughStepsGiveTheSameEfficienciesAsOneSlice() {
        configure("UTC", "slice-days: 30");
        lab.run(report(FIRST, LAST)).ok();
        String whole = site.read("out/usage.csv");
        int duplicates = site.summary().at("/records/duplicate").asInt();
        // These jobs have no Jobstats, and one of them keeps a CPU busy for a while.
        assertThat(site.usage())
                .filteredOn(row -> row.get("cluster-partition").equals("alpha__cpu"))
                .filteredOn(row -> row.get("netid").equals("labann"))
                .isNotEmpty()
                .anySatisfy(row -> {
                    assertThat(row.get("CPU-eff")).matches("[1-9]\\d*%");
                    assertThat(row.get("mem-eff")).matches("[1-9]\\d*%");
                });
        List<String> stepsSeenDaily = FIRST.datesUntil(LAST)
                .map(day -> sacct("-j", lab.jobId("steps"), "-S", day, "-E", day.plusDays(1), "-o", "JobID"))
                .filter(steps -> !steps.isEmpty())
                .distinct()
                .toList();
        assertThat(stepsSeenDaily).as("different days show different steps").hasSizeGreaterThan(1);

        configure("UTC", "slice-days: 1");
        lab.run(report(FIRST, LAST)).ok();
        assertThat(site.read("out/usage.csv")).isEqualTo(whole);
        assertThat(site.summary().at("/records/duplicate").asInt()).isGreaterThan(duplicates);
    }

    @Test
    void withSlurmdbdStoppedTheRunFails() {
        lab.stopDatabaseDaemon();
        try {
            assertThat(lab.run(report(FIRST, LAST), "--email").expect(1).err()).contains("sacct failed", "error:");
            assertThat(site.file("archive")).doesNotExist();
            assertThat(smtp.getReceivedMessages()).isEmpty();
        } finally {
            lab.verb("up");
        }
    }

    @Test
    void underPrivateDataOnlyAnOperatorMayMail() throws IOException {
        site = new Site(lab.home("labbob").resolve("reports"));
        configure("UTC", "slice-days: 30");
        lab.run("chown", "-R", "labbob:", site.folder()).ok();
        assertThat(checkAs("labbob").out()).containsPattern("ok +sacctmgr");
        String original = Files.readString(databaseSettings());
        restartDatabaseDaemon(original + "PrivateData=jobs\n");
        try {
            assertThat(checkAs("labbob").expect(1).out())
                    .containsPattern("FAIL +sacctmgr +slurmdbd has PrivateData=jobs");
            List<String> mail = Cli.words(report(FIRST, LAST), "--email", "--force", "gap");
            assertThat(lab.runAs("labbob", mail).expect(3).err()).contains("private-data", "AdminLevel=Operator");
            assertThat(smtp.getReceivedMessages()).isEmpty();

            setAdminLevel("Operator");
            lab.runAs("labbob", mail).ok();
            assertThat(smtp.getReceivedMessages())
                    .extracting(message -> message.getHeader("To", ","))
                    .anyMatch(to -> to.contains("labann@example.edu"));
        } finally {
            setAdminLevel("None");
            restartDatabaseDaemon(original);
        }
    }

    /** The coordinator sees the jobs of three people. The stand-in for ssh changes the user, as a login would. */
    @Test
    void underPrivateDataACoordinatorBehindSshSeesTooLittle() throws IOException {
        ScriptFile.write(site.file("ssh"), "#!/bin/sh\nshift\nexec runuser -u labpi1 -- \"$@\"\n");
        site.settings("""
                accounting: {sacct: [./ssh, login1, %s]}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                """.formatted(lab.program("sacct"), smtp.getSmtp().getPort()));
        assertThat(checkAs("root").out()).containsPattern("ok +sacctmgr");
        String original = Files.readString(databaseSettings());
        restartDatabaseDaemon(original + "PrivateData=jobs\n");
        try {
            assertThat(lab.runAs("labpi1", "sacct", "-aXn", "-S", FIRST, "-o", "User")
                            .ok()
                            .out())
                    .contains("labann", "labcho")
                    .doesNotContain("labdmitri");
            assertThat(checkAs("root").expect(1).out()).containsPattern("FAIL +sacctmgr .*modify user labpi1 set");
        } finally {
            restartDatabaseDaemon(original);
        }
    }

    @Test
    void theLabRunsTheSlurmThatWasAskedFor() {
        String packaged = lab.run("dpkg-query", "-Wf", "${Version}", "slurmdbd")
                .ok()
                .out()
                .split("-")[0];
        String suite = System.getenv().getOrDefault("SLURM_LAB_SUITE", "");
        String config = lab.run("sacctmgr", "show", "config").ok().out();
        assertThat(config.contains("= " + packaged)).as(config).isEqualTo(suite.isEmpty());
    }

    private Outcome checkAs(String user) {
        List<String> check = Cli.words(corehoursCommand(), "check", "--basepath", site.folder());
        return user.equals("root") ? lab.run(check) : lab.runAs(user, check);
    }

    private static void setAdminLevel(String level) {
        lab.run("sacctmgr", "-i", "modify", "user", "labbob", "set", "AdminLevel=" + level);
    }

    private static Path databaseSettings() {
        return lab.folder().resolve("etc/alpha/slurmdbd.conf");
    }

    private static void restartDatabaseDaemon(String settings) throws IOException {
        lab.stopDatabaseDaemon();
        Files.writeString(databaseSettings(), settings);
        lab.verb("up");
    }

    /** By the manual's formula, from other columns than corehours asks for and without a window. */
    private static Map<String, Usage> workedOut(long from, long to) {
        Map<String, Usage> totals = new TreeMap<>();
        String columns = "Cluster,User,AllocCPUS,ElapsedRaw,Submit,Start,End,AllocTRES";
        for (String line : sacct("-L", "-X", "-S", FIRST.minusDays(1), "-E", "now", "-o", columns)
                .lines()
                .toList()) {
            String[] job = line.split("\\|", -1);
            if (job[7].isEmpty() || !job[5].matches("\\d+")) {
                continue;
            }
            long elapsed = Long.parseLong(job[3]);
            long start = Long.parseLong(job[5]);
            long finish = job[6].matches("\\d+") ? Long.parseLong(job[6]) : start + elapsed;
            long begin = Math.max(from, Math.max(start, Long.parseLong(job[4])));
            long end = Math.min(to, finish);
            if (begin < end || (start == finish && from <= start && start < to)) {
                double rate = (double) elapsed / (double) Math.max(1, finish - start);
                long active =
                        (long) (Math.rint(rate * (double) (end - start)) - Math.rint(rate * (double) (begin - start)));
                Matcher gpus = GPUS.matcher(job[7]);
                long gpuSeconds = gpus.find() ? Long.parseLong(gpus.group(1)) * (end - begin) : 0;
                totals.merge(
                        job[0] + " " + job[1], new Usage(1, Long.parseLong(job[2]) * active, gpuSeconds), Usage::plus);
            }
        }
        return totals;
    }

    private static String sacct(Object... arguments) {
        return lab.run("env", "SLURM_TIME_FORMAT=%s", "sacct", "-aDnP", "--noconvert", arguments)
                .ok()
                .out();
    }

    private static long midnight(LocalDate day, String zone) {
        return day.atStartOfDay(ZoneId.of(zone)).toEpochSecond();
    }

    private void configure(String zone, String slices) {
        site.settings("""
                site: {timezone: %s}
                accounting: {sacct: %s, sacctmgr: %s, %s}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                """.formatted(
                        zone,
                        lab.program("sacct"),
                        lab.program("sacctmgr"),
                        slices,
                        smtp.getSmtp().getPort()));
    }

    private List<String> report(LocalDate first, LocalDate last) {
        return Cli.words(
                corehoursCommand(),
                List.of("report", "users", "--start", first, "--end", last),
                List.of("--basepath", site.folder(), "--out", site.file("out")));
    }
}
