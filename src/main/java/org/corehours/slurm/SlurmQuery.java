package org.corehours.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.settings.AccountingSettings;

/**
 * Calls a Slurm command whose output is short, and returns that output. The output is UTF-8, and a bad byte in it is
 * replaced.
 */
record SlurmQuery(String name, List<String> command, AccountingSettings settings, Host host) {
    String ask(String... arguments) {
        Path folder = Disk.temporaryFolder();
        Path output = folder.resolve("output");
        try {
            List<String> words =
                    Stream.concat(command.stream(), Stream.of(arguments)).toList();
            new SlurmCommand(name, words, host.environment(), settings.timeout()).run(output, host.stop());
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException e) {
            throw Failure.failed("cannot read " + output, e);
        } finally {
            Disk.delete(folder);
        }
    }
}
