package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.scripts.DebugScript;
import org.corehours.scripts.ScriptFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "debug-script",
        header = "Writes a bash script that shows how jobs ended, and whether a node is to blame.",
        description =
                "The script changes nothing. It needs bash 4, sacct, scontrol and squeue. It exits 1 if it could not show everything.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours debug-script 81663 81664_4 81670+1 --output debug.sh",
            "  corehours debug-script --cluster alder 81663,81664 | bash",
            "  corehours debug-script < failed-ids.txt"
        })
final class DebugScriptCommand implements Runnable {
    private static final Pattern WORD = Pattern.compile("[^\\s,]+");

    private final Host host;

    @Parameters(
            paramLabel = "JOBID",
            description = "Job ids, separated by spaces, commas or newlines. Default: those on standard input.")
    private @Nullable List<String> arguments;

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            description = "The jobs' cluster. Default: the one on which the script is run.")
    private @Nullable String cluster;

    @Option(names = "--output", paramLabel = "FILE", description = "Write an executable file in place of printing.")
    private @Nullable Path output;

    DebugScriptCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        String text = arguments == null ? standardInput() : String.join(" ", arguments);
        List<String> ids = WORD.matcher(text).results().map(MatchResult::group).toList();
        String script = DebugScript.forJobs(ids, Optional.ofNullable(cluster));
        if (output == null) {
            host.out().print(script);
        } else {
            ScriptFile.writeOutput(output, script);
        }
    }

    private String standardInput() {
        try {
            return new String(host.in().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.failed("cannot read standard input", e);
        }
    }
}
