package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The script of {@code corehours limits} on the cluster beta, whose controller is started again with {@code safe}. */
@Tag("real")
@Tag("slurm")
class RealLimitScriptTest {
    private final SlurmLab lab = SlurmLab.shared();
    private final Site beta = new Site(lab.folder().resolve("etc/beta"));
    private final String usualConfiguration = beta.read("slurm.conf");
    private Site site;

    @ParameterizedTest
    @ValueSource(strings = {"0", "1-0"})
    void slurmStartsWhatFitsAndHoldsWhatDoesNot(String halfLife, @TempDir Path folder) {
        restartBetaWith(usualConfiguration
                .replaceAll("(?m)^AccountingStorageEnforce=.*", "AccountingStorageEnforce=associations,limits,safe")
                .replaceAll("(?m)^PriorityDecayHalfLife=.*", "PriorityDecayHalfLife=" + halfLife));
        String account = "grant" + halfLife.charAt(0);
        lab.run("sacctmgr", "-i", "add", "account", account, "cluster=beta").ok();
        lab.run("sacctmgr", "-i", "add", "user", "labpi2", "cluster=beta", "account=" + account)
                .ok();
        site = new Site(folder).settings("""
                site: {timezone: UTC}
                accounting: {sacct: %s}
                safeguards: {max-gap-days: 0}
                allocations: {file: allocations.csv}
                """.formatted(lab.program("sacct")));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        String row = account + ",cpu-hours,%d," + today + "," + today.plusDays(9) + "\n";
        site.write("allocations.csv", "account,resource,amount,start,end\n" + row.formatted(1));
        SlurmLab.await(
                "the account to reach the controller",
                () -> submit(account, "--test-only", "--wrap=true").exit() == 0);
        submit(account, "--wait", "-c16", "-t1", "--wrap=sleep 8").ok();

        assertThat(runScript()).contains("name=" + account + " cluster=beta set GrpTRESMins=cpu=");
        SlurmLab.await(
                "the limit to reach the controller",
                () -> lab.run("sshare", "-M", "beta", "-A", account, "-nPo", "GrpTRESMins")
                        .out()
                        .contains("cpu="));
        submit(account, "--wait", "-c1", "-t30", "--wrap=true").ok();
        submit(account, "-Jlarge", "-c4", "-t30", "--wrap=true").ok();
        SlurmLab.await("the large job to be held", () -> queue(account).contains("AssocGrpCPUMinutesLimit"));

        site.write("allocations.csv", site.read("allocations.csv") + row.formatted(2));
        assertThat(runScript()).contains("GrpTRESMins=cpu=");
        SlurmLab.await(
                "the large job to run",
                () -> lab.run("sacct", "-M", "beta", "-anX", "-A", account, "--name=large", "-o", "State")
                        .out()
                        .contains("COMPLETED"));

        if (halfLife.equals("0")) {
            runScript();
            SlurmLab.await("a script without commands", () -> script().lines().allMatch(line -> line.startsWith("#")));
        }

        site.write("allocations.csv", "account,resource,amount,start,end\n" + row.formatted(0));
        // As in the cron line, only corehours has the variable.
        assertThat(lab.run(
                                "sh",
                                "-c",
                                "\"$@\" | env -u SLURM_CONF sh",
                                "sh",
                                Programs.corehoursCommand(),
                                "limits",
                                "--quiet",
                                "--basepath",
                                site.folder())
                        .ok()
                        .out())
                .isEmpty();
        SlurmLab.await("a used-up account's job to be held", () -> {
            submit(account, "-c1", "-t1", "--wrap=true");
            return queue(account).contains("AssocGrpCPUMinutesLimit");
        });
    }

    private Outcome submit(String account, String... options) {
        return lab.runAs("labpi2", "sbatch", "-M", "beta", "-A", account, "--mem=100M", "-o", "/dev/null", options);
    }

    private String queue(String account) {
        return lab.run("squeue", "-M", "beta", "-A", account, "-ho", "%r").out();
    }

    private String script() {
        return lab.run(Programs.corehoursCommand(), "limits", "--basepath", site.folder())
                .ok()
                .out();
    }

    private String runScript() {
        site.write("limits.sh", script());
        lab.run("shellcheck", site.file("limits.sh")).ok();
        lab.run("sh", site.file("limits.sh")).ok();
        return site.read("limits.sh");
    }

    private void restartBetaWith(String configuration) {
        lab.verb("stop-beta");
        try {
            Files.writeString(beta.file("slurm.conf"), configuration);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lab.verb("up");
    }

    /** Other tests count the lab's jobs and accounts. */
    @AfterEach
    void leaveNoTrace() {
        lab.run("scancel", "-M", "beta", "-u", "labpi2");
        lab.run("sacctmgr", "-i", "delete", "user", "labpi2");
        lab.run("sacctmgr", "-i", "delete", "account", "grant0,grant1");
        lab.sql("DELETE FROM beta_job_table WHERE account IN ('grant0', 'grant1')");
        restartBetaWith(usualConfiguration);
    }
}
