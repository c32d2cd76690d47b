package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.corehours.testing.Outcome;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One job for each way to end or to wait, explained by the installed command to a user who has no settings. */
@Tag("real")
@Tag("slurm")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RealJobPageTest {
    private static final String OWNER = "labpi2";
    private static final String HOLD_300M = "perl -e '$x = q(x); $x x= 300 << 20; sleep 600'";

    private final SlurmLab lab = SlurmLab.shared();
    private final Map<String, String> ids = new HashMap<>();

    /** Slurm checks time limits and allocations only twice a minute, so the slow jobs are submitted together. */
    @BeforeAll
    void submitTheSlowJobs() {
        sacctmgr("add qos single MaxJobsPerUser=1");
        sacctmgr("add account spent,parent,roomy,careful");
        sacctmgr("add account child parent=parent");
        sacctmgr("add user " + OWNER + " account=spent,child,roomy,careful qos=normal,single defaultaccount=roomy");
        sacctmgr("modify account spent set GrpTRESMins=cpu=10");
        sacctmgr("modify account careful set GrpTRESMins=cpu=6000");
        sacctmgr("modify account parent set GrpTRES=cpu=4");
        ids.put("timeout", submit("sleep 600", "-t", 1));
        ids.put("allocation", submit("sleep 600", "-A", "spent", "-c", 30, "-t", 60));
    }

    @AfterAll
    void removeTheAccounts() {
        lab.run("scancel", "--user", OWNER).ok();
        SlurmLab.await(
                "the jobs to end",
                () -> lab.run("squeue", "-h", "-u", OWNER).out().isEmpty());
        SlurmLab.await(
                "the user to be removed",
                () -> lab.run("sacctmgr", "-i", "delete", "user", OWNER).exit() == 0);
        sacctmgr("delete account spent,child,parent,roomy,careful");
        sacctmgr("delete qos single");
    }

    @Test
    void aSuccessShowsWhatItAskedForAndUsed() {
        String id = submit(
                "srun -n1 -J hold perl -e '$x = q(x); $x x= 200 << 20; sleep 7'",
                "-J",
                "fine",
                "-c",
                2,
                "--mem=1G",
                "-w",
                "cpu02");

        assertThat(pageOnce(id, "COMPLETED"))
                .startsWith("Job " + id + " on alpha: COMPLETED It completed with exit code 0. Name fine User labpi2")
                .contains("Nodes cpu02 Exit code 0")
                .containsPattern(
                        "Time 00:10:00 00:00:\\d\\d .* CPUs 2 [\\d.]+ busy on average .* Memory 1 GB 2\\d\\d MB at the peak \\(2\\d%\\)")
                .containsPattern(" 0 hold COMPLETED 0 1 00:00:\\d\\d \\S+ 2\\d\\d MB");
    }

    @Test
    void aFailureGivesItsExitCodeAndACommandThatWorks() {
        String id = submit("srun sh -c 'exit 3'");
        String command = "corehours debug-script --cluster alpha " + id + " | bash";

        assertThat(pageOnce(id, "FAILED"))
                .contains("ended with exit code 3. Its step 0 failed with exit code 3.", command);
        assertThat(inShell(command)).contains(id, "FAILED");
        // If a job ends before Slurm has stored its start, no list has it until its Eligible time arrives.
        SlurmLab.await(
                "the job's Eligible time",
                () -> !lab.run("sacct", "-nX", "-j", id, "-o", "Eligible").out().contains("Unknown"));
        assertThat(inShell("corehours jobs --state failed --cluster alpha --ids | corehours debug-script | bash"))
                .contains(id, "FAILED");
    }

    @Test
    void theCode255IsNotTakenForACommandThatWasNotFound() {
        String ofScript = submit("exit 255");
        String ofStep = submit("srun sh -c 'exit 255'");
        assertThat(pageOnce(ofScript, "FAILED")).containsPattern("ended with exit code (127 or )?255\\.");
        assertThat(pageOnce(ofStep, "FAILED"))
                .contains("ended with exit code 255.", "Its step 0 failed with exit code 255.")
                .doesNotContain("not found");
        assertThat(inShell("corehours debug-script " + ofStep + " | bash"))
                .contains("Job " + ofStep + ": exit code 255.")
                .doesNotContain("is not found");
    }

    /** Only the partition gpu allows 30 hours, and its node is busy. */
    @Test
    void aJobInTwoPartitionsIsNeverToldThatItCannotStart() {
        String busy = submit("sleep 600", "-p", "gpu", "-w", "gpu01", "--exclusive");
        pageOnce(busy, "RUNNING");
        String id = submit("true", "-p", "gpu,mixed", "-w", "gpu01", "-t", "30:00:00");
        SlurmLab.await(
                "a reason",
                () -> !lab.run("squeue", "-h", "-j", id, "-o", "%r").out().contains("None"));
        assertThat(pageOnce(id, "PENDING"))
                .containsPattern("It can still start in another|Nothing is wrong with it")
                .doesNotContain("will not help");
        lab.run("scancel", busy).ok();
        pageOnce(id, "COMPLETED");
    }

    @Test
    void theTimeThatIsSuggestedUnderSafeLetsTheJobStart() throws IOException {
        Path configuration = lab.folder().resolve("etc/beta/slurm.conf");
        String usual = Files.readString(configuration);
        restartBeta(configuration, usual.replace("Enforce=associations,limits", "Enforce=associations,limits,safe"));
        try {
            pageOnce("beta", submit("sleep 600", "-M", "beta", "-A", "careful", "-c", 4, "-t", 1000), "RUNNING");
            String id = submit("true", "-M", "beta", "-A", "careful", "-c", 4, "-t", 1000);
            SlurmLab.await(
                    "the limit to hold the job",
                    () -> lab.run("squeue", "-M", "beta", "-h", "-j", id, "-o", "%r")
                            .out()
                            .contains("AssocGrpCPUMinutes"));
            String command = "scontrol -M beta update JobId=" + id + " TimeLimit=08:00:00";
            assertThat(pageOnce("beta", id, "PENDING"))
                    .contains("set aside for running jobs", "This job asks for 4,000.", command);
            inShell(command);
            pageOnce("beta", id, "COMPLETED");
        } finally {
            lab.run("scancel", "-M", "beta", "--user", OWNER);
            SlurmLab.await(
                    "the jobs to end",
                    () -> !lab.run("squeue", "-M", "beta", "-h", "-o", "%u")
                            .out()
                            .contains(OWNER));
            restartBeta(configuration, usual);
        }
    }

    private void restartBeta(Path configuration, String text) throws IOException {
        lab.verb("stop-beta");
        Files.writeString(configuration, text);
        lab.verb("up");
    }

    @Test
    void theLineThatReleasesARequeuedJobWorks() {
        String id = submit("[ -n \"$SLURM_RESTART_COUNT\" ] || sleep 600");
        pageOnce(id, "RUNNING");
        inShell("scontrol requeuehold " + id);
        SlurmLab.await(
                "the run to end",
                () -> lab.run("squeue", "-h", "-j", id, "-o", "%T").out().matches("(?s).*(HOLD|PENDING).*")
                        && lab.run("sacct", "-nXD", "-j", id, "-o", "State")
                                .out()
                                .contains("REQUEUED"));
        String command = "scontrol -M alpha release " + id;
        assertThat(page("alpha", id)).contains("It was requeued and held.", command);
        inShell(command);
        pageOnce(id, "COMPLETED");
    }

    @Test
    void aSluidIsTakenWhereSacctCanSearchForOne() {
        String id = submit("true");
        String page = pageOnce(id, "COMPLETED");
        if (lab.run("sacct", "--helpformat").ok().out().contains("OriginalSLUID")) {
            assertThat(page(
                            "alpha",
                            lab.run("sacct", "-nXP", "-j", id, "-o", "SLUID")
                                    .ok()
                                    .out()
                                    .strip()))
                    .isEqualTo(page);
        } else {
            assertThat(jobs("s8FXJKCN0F1500").expect(2).err()).contains("only from Slurm 26.05 on");
        }
    }

    /** The lab has no cgroups, so it is Slurm's own sampling, on the cluster beta, that kills the job. */
    @Test
    void aKillForMemoryIsToldFromOtherKills() {
        String script = submit(HOLD_300M, "-M", "beta", "--mem=100M");
        String step = submit("srun " + HOLD_300M, "-M", "beta", "--mem=100M");
        String other = submit("sleep 5; kill -KILL $$", "-M", "beta", "--mem=100M");

        assertThat(pageOnce("beta", script, "FAILED"))
                .contains("It ran out of memory: Slurm killed its step batch", "It had 100 MB.");
        assertThat(pageOnce("beta", step, "FAILED")).contains("It ran out of memory: Slurm killed its step 0");
        assertThat(pageOnce("beta", other, "FAILED"))
                .contains("ended by signal 9 (SIGKILL")
                .doesNotContain("out of memory");
        String json = "SLURM_CONF=" + lab.folder().resolve("etc/beta/slurm.conf") + " sacct --json -j " + script;
        assertThat(inShell(json + " | corehours jobs --input - " + script)).contains("It ran out of memory");
    }

    @Test
    void aTimeoutAsksForMoreTime() {
        assertThat(pageOnce(ids.get("timeout"), "TIMEOUT"))
                .contains("It reached its time limit of 00:01:00", "Ask for more with --time")
                .doesNotContain("allocation", "Exit code");
    }

    @Test
    void aKillByAnAllocationNamesItsLimit() {
        assertThat(pageOnce(ids.get("allocation"), "TIMEOUT"))
                .contains("before its time limit of 01:00:00, so a longer --time would not help")
                .containsPattern("The limit of the account spent is 10 CPU-minutes \\(GrpTRESMins\\), with \\d+ used")
                .doesNotContain("Ask for more");
    }

    @Test
    void aNodeFailureNamesTheNodeIfSlurmKnowsIt() {
        String alone = submit("sleep 600", "-p", "gpu", "-w", "gpu04", "--no-requeue");
        String wide = submit("sleep 600", "-p", "gpu", "-N", 2, "-w", "gpu[03-04]", "--no-requeue");
        pageOnce(alone, "RUNNING");
        pageOnce(wide, "RUNNING");
        lab.run("scontrol", "update", "NodeName=gpu04", "State=DOWN", "Reason=test")
                .ok();
        try {
            boolean named = lab.run("sacct", "--helpformat").ok().out().contains("FailedNode");

            assertThat(pageOnce(alone, "NODE_FAIL")).contains("The node gpu04 failed", "rarely the job's own fault");
            assertThat(pageOnce(wide, "NODE_FAIL"))
                    .contains(named ? "The node gpu04 failed" : "One of its nodes failed");
        } finally {
            lab.run("scontrol", "update", "NodeName=gpu04", "State=RESUME").ok();
        }
    }

    @Test
    void aJobThatWaitsOnALimitNamesItAndItsHolder() {
        pageOnce(submit("sleep 600", "-A", "child", "-c", 3, "--qos=single"), "RUNNING");
        String byAccount = submit("true", "-A", "child", "-c", 2, "--array=1-9");
        String byQos = submit("true", "--qos=single");
        awaitReason(byAccount, "AssocGrpCpuLimit");
        awaitReason(byQos, "QOSMaxJobsPerUserLimit");

        assertThat(pageOnce(byAccount, "PENDING"))
                .contains(
                        "its account has a limit on CPUs in use at one time",
                        "The limit of the account parent is 4 CPUs (GrpTRES), with 3 used.")
                .isEqualTo(page("alpha", byAccount + "_5"));
        assertThat(pageOnce(byQos, "PENDING"))
                .contains(
                        "its QOS has a limit for each person on running jobs",
                        "The limit of the QOS single is 1 job (MaxJobsPU), with 1 used.");
    }

    @Test
    void theLineThatReleasesAHeldJobWorksAndItsNameCannotForgeAReason() {
        String id = submit("true", "--hold", "-J", "x\n   JobState=PENDING Reason=Priority");
        String command = "scontrol -M alpha release " + id;

        assertThat(pageOnce(id, "PENDING")).contains("Slurm's reason is JobHeldUser", command);
        inShell(command);
        pageOnce(id, "COMPLETED");
    }

    @Test
    void aNameCannotForgeARecordOrMoveTheCursor() {
        String forged = "9999999|9999999|labpi2|alpha|roomy|cpu|COMPLETED|60|10|1|1|cpu=1";
        // If a job ends before Slurm has stored its start, the record has the name "allocation".
        String id = submit("sleep 8", "-J", "a|b\n" + forged + "\r\033[2J");

        assertThat(pageOnce(id, "COMPLETED")).contains("Name a|b?" + forged + "??[2J User labpi2");
        Outcome table = jobs().ok();
        assertThat(table.err()).isEmpty();
        assertThat(table.out())
                .containsPattern("(?m)^" + id + " +a\\|b\\?9999999")
                .doesNotContain("\n9999999", "\033", "\r");
    }

    private String submit(String script, Object... options) {
        Outcome[] last = new Outcome[1];
        // The controller learns of a new association a moment after the database.
        SlurmLab.await("the job to be accepted", () -> {
            last[0] = lab.runAs(OWNER, "sbatch", "--parsable", "-t", 10, "-o", "/dev/null", options, "--wrap", script);
            return last[0].exit() == 0;
        });
        return StringUtils.substringBefore(last[0].out().strip(), ';');
    }

    private String pageOnce(String id, String state) {
        return pageOnce("alpha", id, state);
    }

    /** Waits until the database has the job in that state, and returns the job's page on one line. */
    private String pageOnce(String cluster, String id, String state) {
        SlurmLab.await("job " + id + " to be " + state, () -> {
            String states = lab.run("sacct", "-M", cluster, "-nP", "-j", id, "-o", "State")
                    .out();
            return states.startsWith(state) && (state.equals("RUNNING") || !states.contains("RUNNING"));
        });
        return page(cluster, id);
    }

    private String page(String cluster, String id) {
        Outcome outcome = jobs(id, "--cluster", cluster).ok();
        assertThat(outcome.err()).isEmpty();
        return StringUtils.normalizeSpace(outcome.out());
    }

    private Outcome jobs(Object... more) {
        return lab.runAs(OWNER, corehoursCommand(), "jobs", more);
    }

    private String inShell(String line) {
        return lab.runAs(
                        OWNER,
                        "bash",
                        "-c",
                        "installed=(\"$@\"); corehours() { \"${installed[@]}\" \"$@\"; }; " + line,
                        "bash",
                        corehoursCommand())
                .ok()
                .out();
    }

    private void awaitReason(String id, String reason) {
        SlurmLab.await(
                "job " + id + " to wait for " + reason,
                () -> lab.run("squeue", "-h", "-j", id, "-o", "%r").out().contains(reason));
    }

    private void sacctmgr(String words) {
        lab.run("sacctmgr", "-i", words.split(" ")).ok();
    }
}
