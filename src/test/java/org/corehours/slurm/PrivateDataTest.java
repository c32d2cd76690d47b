package org.corehours.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import java.nio.file.Path;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Slurm is behind a stand-in for ssh, which runs the fake commands here. */
class PrivateDataTest {
    private static final String SEES_ALL = "sees everyone's jobs";

    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            26.05.5; none; None;     ; 1minutes; bob|chem; true
            26.05.5; jobs; None;     ; 1minutes; bob|chem; true
            26.05.5; none; None;     ; 120days;  bob|chem; true
            26.05.5; none; None;     ; 1minutes; eve|chem; false
            27.11.1; none; None;     ; never;    bob|chem; false
            26.05.5; none; Operator; ; never;    bob|chem; true
            26.05.5; none; None; chem; 7days;    bob|chem; false
            26.05.5; none; None; chem; 7days;    bob|gone; false
            26.05.5; none; None; chem; 7days;    bob|ml;   true
            24.11.5; none; None;     ; never;    bob|chem; true
            24.11.5; jobs; None;     ; 1minutes; bob|chem; false
            """)
    void whereTheSettingIsNotShownItTakesAStrangersJob(
            String version, String shown, String level, String coordinates, String ago, String job, boolean seesAll) {
        FakeSlurm slurm = slurm(version, shown, level, coordinates == null ? "" : coordinates)
                .sacctFirst("case $* in *'-S now-%s '*) echo 'eve|chem'; echo '%s'; exit ;; *'-S now'*) exit ;; esac"
                        .formatted(ago, job));
        assertThat(check(slurm, "login1", "echo eve")).contains(seesAll ? SEES_ALL : "modify user eve set AdminLevel");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            login1                             | echo Welcome; echo eve | eve
            ada@login1, sudo, -u, eve          | echo eve               | eve
            ada@login1                         | exit 1                 | ada
            -qi, key@2, -l, ada, login1        | echo 'Not allowed.'    | ada
            login1, -oUser=ada, env, TZ=UTC    | exit 1                 | ada
            """)
    void behindSshTheRemoteNameCounts(String arguments, String id, String name) {
        assertThat(check(slurm("24.11.5", "jobs", "None", ""), arguments, id))
                .contains("modify user " + name + " set AdminLevel");
    }

    private FakeSlurm slurm(String version, String shown, String level, String coordinates) {
        return FakeSlurm.in(new Site(folder).jobs(Job.of("ada", "2026-12-01")))
                .sacctmgr("""
                case $* in
                *config) printf '%%s\\n' 'SLURM_VERSION = %s' 'SlurmDBD configuration:' 'PrivateData = %s' ;;
                *'user eve format=AdminLevel') echo %s ;;
                *'user eve withcoord'*) echo %s ;;
                *'show account'*) echo chem; echo ml ;;
                esac""".formatted(version, shown, level, coordinates));
    }

    private String check(FakeSlurm slurm, String sshArguments, String id) {
        ScriptFile.write(folder.resolve("ssh"), """
                #!/bin/sh
                while [ $# -gt 0 ]; do
                    case $1 in
                    sacct*) exec sh "${0%%/*}/slurm/$@" ;;
                    id) %s; exit ;;
                    esac
                    shift
                done
                """.formatted(id));
        slurm.site().settings("""
                accounting: {sacct: [./ssh, %s, sacct]}
                mail: {host: 127.0.0.1, port: %d, from: r@example.edu, domain: example.edu}
                """.formatted(sshArguments, smtp.getSmtp().getPort()));
        return corehours("check", "--basepath", folder).out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo 'svc|chem'; exit", "echo 'sacct: error: Connection timed out' >&2; exit 1"})
    void onePersonsJobsOrAFailureProveNothing(String answer) {
        FakeSlurm slurm =
                slurm("26.05.5", "none", "None", "").sacctFirst("case $* in *'-S now'*) " + answer + " ;; esac");
        assertThat(check(slurm, "login1", "echo eve")).containsPattern("FAIL .*PrivateData=jobs");
    }

    @Test
    void behindSudoTheOtherNameCounts() {
        FakeSlurm slurm = slurm("24.11.5", "jobs", "None", "");
        ScriptFile.write(folder.resolve("sudo"), "#!/bin/sh\nshift 3\nexec sh \"${0%/*}/slurm/$@\"\n");
        slurm.site()
                .settings("accounting: {sacct: [./sudo, -n, -u, eve, sacct]}\nmail: {host: 127.0.0.1, port: "
                        + smtp.getSmtp().getPort() + "}");
        assertThat(corehours("check", "--basepath", folder).out()).contains("modify user eve set AdminLevel");
    }
}
