package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's commands as they are written, for a user with an empty home. */
@Tag("real")
class ReadmeTest {
    /** One job at the start of whatever window it is asked for, and none for a call by ids. */
    private static final String SACCT = """
            #!/bin/sh
            case $* in *' -S '*) ;; *) echo 'JobID|User|Account|Start|Elapsed|NCPUS'; exit ;; esac
            while [ "$1" != -S ]; do shift; done
            printf 'JobID|User|Account|Start|Elapsed|NCPUS\\n1|ada|physics|%s|7-00:00:00|4\\n' "$2"
            """;

    @TempDir
    Path home;

    @Test
    void itsCommandsLeadFromACloneToAMailing() throws Exception {
        String commands = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(Path.of("README.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        // This test is run by the same script as that command, and cannot run it again from inside.
        assertThat(Files.readString(Path.of(".ci/run"))).contains("\nmake test\n");
        String script = commands.replaceAll("(?m)^make test\\b.*", "");
        assertThat(script).isNotEqualTo(commands);

        var smtp = new GreenMail(new ServerSetup(Programs.freePort(), "127.0.0.1", "smtp"));
        smtp.start();
        try {
            // The two steps that open an editor are done by scripts of the same names.
            Path bin = Files.createDirectories(home.resolve(".local/bin"));
            ScriptFile.write(bin.resolve("sacct"), SACCT);
            ScriptFile.write(bin.resolve("vi"), """
                    #!/bin/sh
                    cat >"$1" <<SETTINGS
                    accounting: {sacct: $HOME/.local/bin/sacct, sacctmgr: "true", scontrol: "true", sshare: "true", sreport: "true"}
                    people: {accounts: {physics: grace}}
                    mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                    SETTINGS
                    """.formatted(smtp.getSmtp().getPort()));
            ScriptFile.write(bin.resolve("crontab"), "#!/bin/sh\ntail -n 1 jobs/crontab >~/crontab\n");
            Outcome outcome = Programs.run(
                            Map.of("HOME", home.toString(), "PATH", bin + ":" + System.getenv("PATH")),
                            "bash",
                            "-ec",
                            script)
                    .ok();

            assertThat(outcome.out()).containsSubsequence("WORTH A LOOK", "Installed", "ok    mail");
            assertThat(home.resolve("crontab"))
                    .content()
                    .startsWith("17 6 * * * ")
                    .contains(bin + "/corehours daily --basepath " + home + "/corehours --email");
            assertThat(outcome.err()).contains("done: 1 sent");
            assertThat(smtp.getReceivedMessages())
                    .extracting(message -> message.getHeader("To", ",").replaceAll(".*<|>", ""))
                    .containsExactly("you@example.edu");
        } finally {
            smtp.stop();
        }
    }
}
