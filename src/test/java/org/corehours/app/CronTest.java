package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Disk;
import org.corehours.scripts.ScriptFile;
import org.corehours.settings.AccountingSettings;
import org.corehours.testing.Cli;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site whose Slurm commands are on this shell's PATH and not on cron's. They are all mocks. */
class CronTest {
    private Site site;
    private Path bin;
    private final Map<String, String> shell = new HashMap<>();

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder.resolve("site"));
        bin = folder.resolve("it's slurm");
        for (String client : List.of("sacct", "sacctmgr", "scontrol", "sshare", "sreport")) {
            ScriptFile.write(
                    bin.resolve(client), "#!/bin/sh\ncase $0 in *sacctmgr) echo 'PrivateData = none';; esac\n");
        }
        shell.putAll(Map.of("PATH", bin + ":/usr/bin:/bin", "SLURM_CONF", folder + "/100% mine/slurm.conf"));
    }

    private void init() {
        Cli.cli().with(shell).run("init", site.folder()).ok();
    }

    /** This starts a process, because Java looks for a program on its own PATH. */
    private String check() {
        return Programs.run(shell, Programs.corehoursCommand(), "check", "--basepath", site.folder())
                .out();
    }

    @Test
    void initNamesSacctByItsPathAndCarriesSlurmConf() {
        init();
        assertThat(SiteSettings.FILE.find(site.folder(), null).accounting())
                .returns(List.of(bin + "/sacct"), AccountingSettings::sacct)
                .returns(List.of(bin + "/scontrol"), AccountingSettings::scontrol);
        assertThat(List.of("scrontab", "corehours.sbatch"))
                .allSatisfy(job -> assertThat(site.read("jobs/" + job))
                        .contains(" SLURM_CONF='" + shell.get("SLURM_CONF") + "' "));
        assertThat(site.read("jobs/crontab")).contains("/100'\\%' mine/slurm.conf' ");
        assertThat(check()).containsPattern("ok +cron .*sacct, sacctmgr, scontrol");
    }

    @Test
    void initSaysSoIfItFindsNoSacct() {
        assertThat(Cli.corehours("init", site.folder()).ok().out()).contains("no sacct on the PATH");
        assertThat(site.read("jobs/crontab")).doesNotContain("SLURM_CONF");
    }

    @Test
    void checkGivesThePathThatCronNeeds() {
        site.settings("site: {timezone: UTC}");
        assertThat(check())
                .containsPattern("warn +cron +cron's PATH")
                .contains("write " + bin + "/sacct in accounting.sacct");
    }

    @Test
    void checkNoticesVariablesThatOnlyThisShellHas() {
        String slurmConf = shell.remove("SLURM_CONF");
        init();
        shell.putAll(Map.of("SLURM_CONF", slurmConf, "LIBRARIES", "here"));
        Disk.delete(bin.resolve("scontrol"));
        ScriptFile.write(
                bin.resolve("scontrol"),
                "#!/bin/sh\n[ \"$LIBRARIES\" ] || { echo 'cannot load libslurm' >&2; exit 127; }\n");
        assertThat(check())
                .containsPattern(
                        "warn +cron +this shell sets SLURM_CONF.*without this shell's variables, scontrol.*cannot load libslurm");
    }
}
