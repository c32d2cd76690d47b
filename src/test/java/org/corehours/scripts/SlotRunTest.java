package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The children share the process's own streams and signals, so these tests start a JVM. */
@Timeout(120)
class SlotRunTest {
    @TempDir
    Path folder;

    @Test
    void allSlotsRunAtOnceAndTheFirstFailureCounts() {
        // Slot 1 can end only after slot 2 has opened the pipe.
        String script = """
                echo "slot $CUDA_VISIBLE_DEVICES"
                case $CUDA_VISIBLE_DEVICES in
                1) cat "$0"; exit 7 ;;
                2) echo met >"$0"; exit 9 ;;
                esac
                """;
        Path pipe = folder.resolve("pipe");
        Programs.run("mkfifo", pipe).ok();
        Outcome outcome = Programs.run(
                corehoursCommand(), "slot", "nv=0", "nv=1", "nv=2", "--run", "--", "sh", "-c", script, pipe);
        assertThat(outcome.expect(7).out().lines()).containsExactlyInAnyOrder("slot 0", "slot 1", "slot 2", "met");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "INT", "HUP", "USR1", "USR2"})
    void aSignalReachesEverySlot(String signal) throws Exception {
        String script = "trap 'kill $!; echo caught; exit 5' $0; sleep 60 & echo ready; wait";
        // A build that runs in the background ignores INT and HUP, and its children would too.
        List<String> command = Cli.words(
                "env",
                "--default-signal",
                corehoursCommand(),
                "slot",
                "e=1",
                "e=2",
                "--run",
                "--",
                "sh",
                "-c",
                script,
                signal);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (BufferedReader out = process.inputReader()) {
            assertThat(List.of(out.readLine(), out.readLine())).containsOnly("ready");
            Programs.run("sh", "-c", "kill -s $0 $1", signal, process.pid()).ok();
            assertThat(List.of(out.readLine(), out.readLine())).containsOnly("caught");
            assertThat(process.waitFor()).isEqualTo(5);
        } finally {
            process.destroy();
        }
    }

    @ParameterizedTest
    @CsvSource({"unchanged, C.UTF-8", "POSIX, POSIX", "'', unset"})
    void theCallersLocaleComesBack(String fromLauncher, String seen) {
        var environment = Map.of("LC_ALL", "C.UTF-8", "JDK_JAVA_OPTIONS", "-Dcorehours.lc-all=" + fromLauncher);
        Outcome outcome = Programs.run(
                environment, corehoursCommand(), "slot", "e=1", "--run", "--", "sh", "-c", "echo ${LC_ALL-unset}");
        assertThat(outcome.ok().out()).isEqualTo(seen + "\n");
    }

    @Test
    void aProgramThatCannotStartIsNamed() {
        Path missing = folder.resolve("missing");
        assertThat(Programs.run(corehoursCommand(), "slot", "nv=0", "--run", "--", missing)
                        .expect(1)
                        .err())
                .contains("cannot start " + missing + " for slot nv=0");
    }
}
