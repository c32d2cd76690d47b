package org.corehours.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Program;
import org.corehours.platform.StopSignal;
import org.corehours.records.text.Complaint;

/** One call of a Slurm command. It uses no shell, has a timeout, and writes its output straight to a file. */
record SlurmCommand(String name, List<String> words, Map<String, String> environment, Duration timeout) {

    private static final int MOST_ERROR_BYTES = 1 << 20;
    private static final int MOST_REMARKS = 10;
    private static final int LONGEST_REMARK = 300;

    /** slurmdbd refuses with these words a query that covers too many days or too many jobs. */
    private static final Pattern TOO_MUCH = Pattern.compile("Too wide of a date range|Query result exceeds size limit");

    /**
     * Runs the command, and returns what it printed on standard error. It fails if those lines suggest that the output
     * is incomplete.
     */
    List<String> run(Path output, StopSignal stop) {
        Path errors = Disk.partialBeside(output);
        try {
            int exit = exitCode(output, errors, stop);
            List<String> lines = readErrors(errors);
            // Before 23.11.4, sacct can report an error and still exit 0.
            List<String> complaints =
                    lines.stream().filter(Complaint::castsDoubt).toList();
            if (exit != 0 || !complaints.isEmpty()) {
                String said = (complaints.isEmpty() ? lines : complaints)
                        .stream().distinct().limit(3).collect(Collectors.joining("; "));
                throw Failure.failed(name + " failed" + (exit == 0 ? "" : " with exit code " + exit)
                        + (said.isEmpty() ? "" : ": " + said)
                        + (TOO_MUCH.matcher(String.join("\n", lines)).find() ? "; lower accounting.slice-days" : ""));
            }
            return lines.stream()
                    .map(line -> StringUtils.abbreviate(line.strip(), LONGEST_REMARK))
                    .distinct()
                    .limit(MOST_REMARKS)
                    .toList();
        } finally {
            Disk.delete(errors);
        }
    }

    private int exitCode(Path output, Path errors, StopSignal stop) {
        try {
            return new Program(words, environment, timeout).run(output, errors, stop);
        } catch (IOException e) {
            throw Failure.failed("cannot run " + words.get(0) + " (give its full path as accounting." + name + ")", e);
        } catch (TimeoutException e) {
            throw Failure.failed(
                    name + " " + e.getMessage() + "; raise accounting.timeout or lower accounting.slice-days");
        }
    }

    private static List<String> readErrors(Path errors) {
        try (InputStream in = Files.newInputStream(errors)) {
            return new String(in.readNBytes(MOST_ERROR_BYTES), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        } catch (IOException e) {
            throw Failure.failed("cannot read " + errors, e);
        }
    }
}
