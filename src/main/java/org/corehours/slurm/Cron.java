package org.corehours.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Program;
import org.corehours.settings.AccountingSettings;

/** Knows the environment in which cron starts a command, and tries Slurm's commands in it. */
public record Cron(AccountingSettings settings, Host host) {
    public static final String SLURM_CONF = "SLURM_CONF";
    private static final String PATH = "/usr/bin:/bin";

    /** A Slurm command, with the arguments of a small query that reaches its daemon. */
    public enum Client {
        SACCT(AccountingSettings::sacct, "-n -X -S now -o JobID"),
        SACCTMGR(AccountingSettings::sacctmgr, "show config"),
        SCONTROL(AccountingSettings::scontrol, "show config"),
        SSHARE(AccountingSettings::sshare, "-n -P"),
        SREPORT(AccountingSettings::sreport, "-n cluster utilization");

        @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
        private final Function<AccountingSettings, List<String>> command;

        private final String query;

        Client(Function<AccountingSettings, List<String>> command, String query) {
            this.command = command;
            this.query = query;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns this shell's SLURM_CONF as a full path. The entries for cron must set it. */
    public static Optional<String> slurmConf(Host host) {
        return Optional.ofNullable(host.environment().get(SLURM_CONF))
                .filter(file -> !file.isEmpty())
                .map(file -> Path.of(file).toAbsolutePath().toString());
    }

    /** Whether the command works in this shell. */
    public boolean worksHere(Client client) {
        return failure(client, List.of()).isEmpty();
    }

    /** If the command would not work from cron, returns the problem and how to fix it. */
    public Optional<String> problem(Client client) {
        String program = client.command.apply(settings).get(0);
        Optional<Path> here = Program.find(program, host.environment().getOrDefault("PATH", PATH));
        Optional<Path> there = Program.find(program, PATH);
        if (here.isPresent()
                && there.filter(file -> isSameFile(file, here.get())).isEmpty()) {
            return Optional.of("cron's PATH (" + PATH + ") has " + (there.isEmpty() ? "no " : "another ") + program
                    + ", so write " + here.get() + " in accounting." + client);
        }
        List<String> asCron = new ArrayList<>(List.of(
                "/usr/bin/env",
                "-i",
                "PATH=" + PATH,
                "SHELL=/bin/sh",
                "HOME=" + host.environment().getOrDefault("HOME", System.getProperty("user.home")),
                "LOGNAME=" + System.getProperty("user.name")));
        slurmConf(host).ifPresent(file -> asCron.add(SLURM_CONF + "=" + file));
        return failure(client, asCron)
                .map(reason -> "without this shell's variables, " + reason
                        + " (set the variables that it needs in the crontab's entries)");
    }

    private Optional<String> failure(Client client, List<String> prefix) {
        List<String> words = Stream.concat(prefix.stream(), client.command.apply(settings).stream())
                .toList();
        try {
            new SlurmQuery(client.toString(), words, settings, host).ask(client.query.split(" ", -1));
            return Optional.empty();
        } catch (Failure e) {
            host.stop().check();
            return Optional.of(Failure.reason(e));
        }
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }
}
