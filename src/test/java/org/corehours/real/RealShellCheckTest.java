package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.platform.Shell;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ShellCheck at its strictest default, on every kind of script. The many variants are made in this JVM. */
@Tag("real")
class RealShellCheckTest {
    private static final List<String> AWKWARD = List.of(
            "two words",
            "it's",
            "a\"b",
            "$(touch x)",
            "`id`",
            "${HOME}",
            "end\\",
            "~/x",
            "ls",
            "done",
            "a-1",
            "=x",
            "*",
            "{a,b}",
            "{}",
            "]",
            "# c",
            "a;b",
            "!",
            "‘q’ “q” – \u00a0",
            "a'b'c",
            "$'\\n'",
            "{{x}}",
            "1,2");

    @TempDir
    Path folder;

    private final List<Path> scripts = new ArrayList<>();

    @Test
    void theDebugScript() {
        keep(Programs.run(corehoursCommand(), "debug-script", "1"));
        keep(Programs.run(corehoursCommand(), "debug-script", "--cluster", "ls", "1", "2_3", "4+1"));
        check();
    }

    @Test
    void everyTemplateInEveryContainer() {
        for (String template : List.of("single-node", "multi-node", "multi-node --launcher=mpi", "nccl-test")) {
            for (String container : List.of("pyxis", "apptainer", "none")) {
                List<String> args = Cli.words("template", template.split(" "), "--container", container);
                keep(Cli.corehours(args));
                keep(Cli.corehours(args, "--slot=n=0:c=0-3:nv=0,GPU-ab12:amd=", "--mounts=/a:/b,/c:/d"));
            }
        }
        check();
    }

    @Test
    void everyTemplateWithoutGpusInEveryContainer() {
        for (String template : List.of("cpu", "mpi", "array")) {
            keep(Cli.corehours("template", template));
            for (String container : List.of("pyxis", "apptainer")) {
                keep(Cli.corehours("template", template, "--container", container, "--slot=n=0", "--mounts=/a:/b"));
            }
        }
        check();
    }

    @Test
    void templatesWithAwkwardText() {
        for (String text : AWKWARD) {
            List<String> options = new ArrayList<>(List.of("--command=x " + Shell.quote(text)));
            for (String option :
                    List.of("job-name", "partition", "account", "qos", "image", "mounts", "workdir", "ib-hca")) {
                options.add("--" + option + "=" + text);
            }
            for (String container : List.of("pyxis", "apptainer", "none")) {
                keep(Cli.corehours("template", "multi-node", "--container", container, options));
            }
        }
        check();
    }

    @Test
    void slotLinesWithAwkwardText() {
        keep(Cli.corehours("slot", "c=0-1:nv=0,1", "--", "./solver", AWKWARD, "two\nlines"));
        check("--shell=sh");
    }

    private void keep(Outcome outcome) {
        Path script = folder.resolve("script" + scripts.size());
        Disk.write(script, outcome.ok().out());
        scripts.add(script);
    }

    private void check(String... options) {
        assertThat(Programs.run("env", "LC_ALL=C.UTF-8", "shellcheck", "--norc", options, scripts))
                .isEqualTo(new Outcome(0, "", ""));
    }
}
