package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import org.corehours.ledger.ingest.SacctExport;
import org.corehours.mail.MailSettings;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.GpuAccounting;
import org.corehours.slurm.Sreport;
import org.corehours.usage.Hardware;
import org.corehours.usage.Period;

/** The checks of Slurm's commands besides sacct. {@code slurmClusters} are those that sacct or the settings have named. */
record SlurmChecks(Settings settings, ZoneId zone, Host host, SortedSet<String> slurmClusters) {

    String privateData() throws Checks.Inconclusive {
        List<String> doubts = new ArrayList<>();
        Optional<String> problem = new SacctExport(settings.accounting(), zone, host).hiddenJobs(doubts::add);
        if (!doubts.isEmpty()) {
            throw new Checks.Inconclusive(doubts.get(0));
        }
        if (problem.isPresent()) {
            throw Failure.failed(problem.get());
        }
        return "this account sees everyone's jobs";
    }

    String gpus() throws Checks.Inconclusive {
        List<String> problems;
        try {
            problems = new GpuAccounting(settings.accounting(), host).problems(List.copyOf(slurmClusters));
        } catch (Failure e) {
            throw new Checks.Inconclusive("cannot tell whether Slurm records GPUs: " + e.getMessage());
        }
        if (!problems.isEmpty()) {
            throw new Checks.Inconclusive(String.join("; ", problems));
        }
        return "Slurm records the GPUs that it has";
    }

    /** Only the centre's report calls sreport, and a site that mails that report sets {@code mail.directors}. */
    boolean needsSreport() {
        return !settings.get(MailSettings.class).directors().isEmpty()
                && (slurmClusters.isEmpty()
                        || slurmClusters.stream()
                                .map(settings.clusters()::name)
                                .anyMatch(cluster -> settings.clusters()
                                        .of(cluster)
                                        .installed()
                                        .equals(Hardware.UNKNOWN)));
    }

    String sreport() throws Checks.Inconclusive {
        LocalDate yesterday = host.today(zone).minusDays(1);
        String remedy = "; the centre's report then needs clusters.NAME.cpus and .gpus to show utilisation";
        List<String> clusters;
        try {
            clusters = new Sreport(settings.accounting(), host)
                    .capacities(new Period(yesterday, yesterday)).stream()
                            .map(Sreport.Capacity::cluster)
                            .distinct()
                            .toList();
        } catch (Failure e) {
            throw new Checks.Inconclusive(e.getMessage() + remedy);
        }
        if (clusters.isEmpty()) {
            throw new Checks.Inconclusive("sreport knows no capacity for " + yesterday + remedy);
        }
        return "knows the capacity of " + String.join(", ", clusters);
    }
}
