package org.corehours.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;

/**
 * Calls a Slurm command whose output is short, and returns that output. The output is UTF-8, and a bad byte in it is
 * replaced.
 */
public record SlurmQuery(String name, List<String> command, AccountingSettings settings, Host host) {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.@+-]*");

    static SlurmQuery sacct(AccountingSettings settings, Host host) {
        return new SlurmQuery("sacct", settings.sacct(), settings, host);
    }

    public static SlurmQuery sacctmgr(AccountingSettings settings, Host host) {
        return new SlurmQuery("sacctmgr", settings.sacctmgr(), settings, host);
    }

    public static SlurmQuery scontrol(AccountingSettings settings, Host host) {
        return new SlurmQuery("scontrol", settings.scontrol(), settings, host);
    }

    public static SlurmQuery sshare(AccountingSettings settings, Host host) {
        return new SlurmQuery("sshare", settings.sshare(), settings, host);
    }

    static SlurmQuery sreport(AccountingSettings settings, Host host) {
        return new SlurmQuery("sreport", settings.sreport(), settings, host);
    }

    /** Only a plain name may be an argument, because the arguments pass through a shell when ssh is used. */
    public static boolean isPlain(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    public String ask(String... arguments) {
        return askWith(Map.of(), arguments);
    }

    /** The variables replace those of the same name in the command's environment. */
    String askWith(Map<String, String> variables, String... arguments) {
        Map<String, String> environment = new HashMap<>(host.environment());
        environment.putAll(variables);
        Path folder = Disk.temporaryFolder();
        Path output = folder.resolve("output");
        try {
            List<String> words =
                    Stream.concat(command.stream(), Stream.of(arguments)).toList();
            new SlurmCommand(name, words, environment, settings.timeout()).run(output, host.stop());
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException e) {
            throw Failure.failed("cannot read " + output, e);
        } finally {
            Disk.delete(folder);
        }
    }
}
