package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.corehours.app.Main;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** With no folder, the command asks the Slurm clients on the PATH. Here they print what Slurm 26.05 printed. */
class LiveBalanceTest {
    private static final Path RECORDED =
            Path.of("src/test/resources/cases/month-26.05").toAbsolutePath();

    private Site site;

    @BeforeEach
    void mockSlurm(@TempDir Path folder) {
        site = new Site(folder);
        program("sacct", "exit 1");
        program("sreport", "exit 1");
        program("sacctmgr", "case \"$*\" in *'show qos'*) cat qos.txt;; *) cat assoc.txt;; esac");
        program("sshare", "cat sshare.txt");
        program("scontrol", "case \"$*\" in *assoc_mgr*) cat assoc_mgr-$2.txt;; *) cat config-$2.txt;; esac");
    }

    @Test
    void aLimitForOnePartitionNamesIt() {
        program("sshare", """
            printf '%s\\n' 'Partition|Cluster|Account|User|GrpTRESMins|GrpTRESRaw' '|alpha|root|||' '|beta|root|||' \\
                'cpu|alpha| physics|labann|cpu=600|cpu=60' 'gpu|alpha| physics|labann|cpu=60|cpu=60'""");
        assertThat(balance("labann").ok().out())
                .contains("(partition cpu) on alpha: 9 CPU-hours left", "(partition gpu) on alpha: 0 CPU-hours left");
    }

    private void program(String name, String shell) {
        site.write("bin/" + name, "#!/bin/sh\ncd '" + RECORDED + "'\n" + shell + "\n");
        assertThat(site.file("bin/" + name).toFile().setExecutable(true)).isTrue();
    }

    private Outcome balance(String user, Object... more) {
        return Programs.run(
                Map.of("PATH", site.file("bin") + ":/usr/bin:/bin", "COREHOURS_PUBLISHED", ""),
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-Duser.name=" + user,
                "-Xlog:class+load:file=" + site.file("classes") + "::filecount=0",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "balance",
                more);
    }

    @Test
    void aUserSeesTheLimitsOfTheirAccountsAndOfThoseAboveWithoutSpringOrTheDatabase() {
        Outcome outcome = balance("labpi1").ok();

        assertThat(outcome.out())
                .contains(
                        "x_plain on alpha: 332 billing hours left\n  [#...................] 1 of 333 used (0.3%)\n",
                        "exp on alpha: 99.98 GPU-hours left",
                        "QOS grant on beta: 1,667 billing hours left",
                        "Slurm resets the count on",
                        "Slurm gradually forgets old use.",
                        "These are Slurm's own counters")
                .doesNotContain("pace");
        assertThat(outcome.err()).isEmpty();
        assertThat(site.read("classes").lines().map(line -> line.split(" ")[1]))
                .contains(BalanceText.class.getName())
                .noneMatch(name -> name.matches("org\\.(springframework|h2|corehours\\.(state|batch))\\..*"));
    }

    @Test
    void someoneWithoutALimitIsToldSoOnStandardError() {
        Outcome outcome = balance("labann").ok();

        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("Slurm shows no limit", "the accounts of labann", "COREHOURS_PUBLISHED");
    }

    @Test
    void aLimitOnOneUserIsShownToThatUserAlone() {
        program("sshare", "sed 's/physics|labann|2097||/physics|labann|2097|cpu=86|/' sshare.txt");

        assertThat(balance("labann").ok().out()).contains("labann in physics on alpha: 1 CPU-hour left");
        assertThat(balance("labbob", "--account", "physics").ok().out()).isEmpty();
    }

    @Test
    void aClusterThatDoesNotAnswerMakesTheResultIncomplete() {
        program("sshare", "case \"$*\" in *beta*) echo 'slurmctld is down' >&2; exit 1;; esac; cat sshare.txt");

        Outcome outcome = balance("labann", "--account", "X_PLAIN", "--json").ok();

        JsonNode json = JsonMapper.shared().readTree(outcome.out());
        assertThat(json.path("complete").asBoolean(true)).isFalse();
        assertThat(json.path("allocations").findValuesAsString("name"))
                .contains("x_plain on alpha", "exp on alpha")
                .noneMatch(name -> name.endsWith("beta"));
        assertThat(outcome.err()).contains("left out for beta", "slurmctld is down");
    }

    @Test
    void itFailsIfNoClusterAnswers() {
        program("sshare", "echo 'slurmctld is down' >&2; exit 1");

        assertThat(balance("labpi1").expect(1).err()).contains("cannot ask Slurm", "slurmctld is down");
    }

    /** Under PrivateData=usage, the controller sends an ordinary user only their own associations. */
    @Test
    void hiddenAccountsAreNotTakenForAccountsWithoutALimit() {
        program("sshare", "grep -e '^Cluster' -e '|labann|' sshare.txt");

        assertThat(balance("labann").ok().err()).contains("Slurm on alpha hides the use of accounts from you");
    }
}
