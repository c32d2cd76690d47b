package org.corehours.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationSettings;
import org.corehours.launch.BasePath;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Shell;
import org.corehours.platform.TypedFile;
import org.corehours.settings.Settings;
import org.corehours.slurm.Cron;

/** Tries Slurm's commands as cron would start them. A problem is only a warning, because the site's own crontab is not known. */
record CronCheck(Settings settings, BasePath basePath, Host host) {

    String make(boolean withSreport) throws Checks.Inconclusive {
        Cron cron = new Cron(settings.accounting(), host);
        List<Cron.Client> clients = Stream.of(Cron.Client.values())
                .filter(client -> client != Cron.Client.SSHARE
                        || settings.get(AllocationSettings.class).fromSlurm())
                .filter(client -> client != Cron.Client.SREPORT || withSreport)
                .filter(cron::worksHere)
                .toList();
        if (clients.isEmpty()) {
            throw new Checks.Inconclusive("not tried, because no Slurm command works in this shell");
        }
        List<String> problems = Stream.concat(
                        missingSlurmConf().stream(), clients.stream().flatMap(client -> cron.problem(client).stream()))
                .toList();
        if (!problems.isEmpty()) {
            throw new Checks.Inconclusive(String.join("; ", problems));
        }
        return "these also work as cron starts them"
                + (Cron.slurmConf(host).isPresent() ? ", if its entries set SLURM_CONF: " : ": ")
                + clients.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    private Optional<String> missingSlurmConf() {
        Path crontab = basePath.root().resolve("jobs/crontab");
        try {
            boolean lacksIt = Files.exists(crontab) && !TypedFile.read(crontab).contains(Cron.SLURM_CONF + "=");
            return Cron.slurmConf(host)
                    .filter(file -> lacksIt)
                    .map(file -> "this shell sets SLURM_CONF and " + crontab + " does not, so add SLURM_CONF="
                            + Shell.quote(file) + " after env there and in your own crontab");
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + crontab, e);
        }
    }
}
