package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetupTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the crontab line from {@code init} with the empty environment of cron. */
@Tag("real")
@Tag("slurm")
class RealCronTest {
    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private final SlurmLab lab = SlurmLab.shared();

    @Test
    void theLineFromInitFindsASlurmThatIsNotOnCronsPath(@TempDir Path folder) throws IOException {
        // Cron's PATH stands for a machine without Slurm: it has every program of /usr/bin except Slurm's clients.
        Path slurm = Files.createDirectories(folder.resolve("opt/slurm/bin"));
        Path system = Files.createDirectory(folder.resolve("bin"));
        List<String> clients = List.of("sacct", "sacctmgr", "scontrol", "sshare", "sreport");
        for (Path program : Disk.list(Path.of("/usr/bin"))) {
            if (!clients.contains(program.getFileName().toString())) {
                Files.createSymbolicLink(system.resolve(program.getFileName()), program);
            }
        }
        for (String client : clients) {
            Files.createSymbolicLink(slurm.resolve(client), lab.program(client));
        }
        String id = lab.runAs("labann", "sbatch", "--parsable", "--wait", "--wrap", "sleep 3")
                .ok()
                .out()
                .strip();
        SlurmLab.await(
                "job " + id, () -> lab.run("sacct", "-nX", "-j", id).out().contains("COMPLETED"));

        Site site = new Site(folder.resolve("site"));
        List<String> inShell = Cli.words(
                "PATH=" + slurm + ":" + system,
                "JAVA_HOME=" + System.getProperty("java.home"),
                Programs.corehoursCommand());
        lab.run(inShell, "init", site.folder()).ok();
        site.settings(site.read("site.yml")
                .replace(
                        "\nmail:\n",
                        "\nmail:\n  host: 127.0.0.1\n  port: %d\n  from: reports@example.edu\n  domain: example.edu\n"
                                .formatted(smtp.getSmtp().getPort()))
                .replace("\npeople:\n", "\npeople:\n  sources: [slurm, passwd]\n"));
        assertThat(site.read("site.yml")).contains("sacct: '" + slurm + "/sacct'", "host: 127.0.0.1");
        assertThat(lab.run(inShell, "check", "--basepath", site.folder()).ok().out())
                .containsPattern("ok +cron .*sacct, sacctmgr, scontrol");

        String line = site.read("jobs/crontab")
                .lines()
                .filter(entry -> entry.contains(" daily "))
                .findFirst()
                .orElseThrow()
                .split(" ", 6)[5];
        assertThat(line).contains("SLURM_CONF=" + lab.environment().get("SLURM_CONF"));
        Outcome first = Programs.run("env", "-i", "PATH=" + system, "/bin/sh", "-c", line);
        assertThat(first.ok().out()).isEmpty();
        assertThat(site.file("archive/runs")).isNotEmptyDirectory();
        assertThat(lab.run(inShell, "status", "--check", "--basepath", site.folder())
                        .ok()
                        .out())
                .startsWith("OK");

        // The lab has jobs only from today, and a period that is not over can be mailed only as a rehearsal.
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        String rehearsal =
                " --start %s --end %s --redirect-to me@example.edu --only labann".formatted(today.minusDays(1), today);
        Programs.run(
                        "env",
                        "-i",
                        "PATH=" + system,
                        "/bin/sh",
                        "-c",
                        line.replace(" daily ", " report users ") + rehearsal)
                .ok();
        assertThat(smtp.getReceivedMessages())
                .singleElement()
                .satisfies(message ->
                        assertThat(GreenMailUtil.getWholeMessage(message)).contains("Cluster use by", "labann"));
    }
}
