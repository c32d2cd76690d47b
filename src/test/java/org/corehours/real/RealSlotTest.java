package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.util.List;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("real")
class RealSlotTest {
    private static final List<String> SHOW_CPUS = List.of("grep", "Cpus_allowed_list", "/proc/self/status");

    @ParameterizedTest
    @ValueSource(strings = {"c=0", "cpu=0", "cpus=0", "n=0:m=0:c=0"})
    void numactlConfinesTheCommand(String spec) {
        assertThat(Programs.run(corehoursCommand(), "slot", spec, "--run", "--", SHOW_CPUS)
                        .ok()
                        .out())
                .isEqualTo("Cpus_allowed_list:\t0\n");
    }

    @Test
    void thePrintedLineDoesTheSame() {
        String line = Programs.run(corehoursCommand(), "slot", "c=0", "--", SHOW_CPUS)
                .ok()
                .out();
        assertThat(Programs.run("sh", "-c", line).ok().out()).isEqualTo("Cpus_allowed_list:\t0\n");
    }

    @Test
    void theLaunchersLocaleDoesNotReachTheCommand() {
        List<String> likeCron = List.of("env", "-u", "LC_ALL", "-u", "LC_CTYPE", "-u", "LANG");
        assertThat(Programs.run(likeCron, corehoursCommand(), "slot", "c=0", "--run", "--", "env")
                        .ok()
                        .out())
                .contains("PATH=")
                .doesNotContain("LC_ALL=");
    }
}
