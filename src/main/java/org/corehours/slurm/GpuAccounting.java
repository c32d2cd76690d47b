package org.corehours.slurm;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;

/**
 * Checks that Slurm records GPUs. By default Slurm schedules GPUs without recording them, and their hours are then
 * missing from every report.
 */
public final class GpuAccounting {

    /**
     * Matches a node's {@code Gres=gpu:8} or {@code Gres=nic:1,gpu:a100:8(S:0-1)}. GresTypes is not used, because it
     * only says which resources a node could have.
     */
    private static final Pattern NODE_GRES = Pattern.compile("(?m)^ *Gres=(\\S+)");

    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::([^:,(]+))?:[1-9]");

    private final SlurmQuery scontrol;

    public GpuAccounting(AccountingSettings settings, Host host) {
        this.scontrol = SlurmQuery.scontrol(settings, host);
    }

    /** Describes each cluster's problem and how to fix it. If the list is empty, the local cluster is checked. */
    public List<String> problems(List<String> clusters) {
        return clusters.isEmpty()
                ? problem("this cluster", List.of()).stream().toList()
                : clusters.stream()
                        .flatMap(cluster -> problem(cluster, List.of("-M", cluster)).stream())
                        .toList();
    }

    private Optional<String> problem(String cluster, List<String> selection) {
        Optional<String> setting = new SlurmConfig(show(selection, "config")).get("AccountingStorageTRES");
        if (setting.isEmpty()) {
            return Optional.of("scontrol shows no AccountingStorageTRES for " + cluster
                    + ", so whether it records GPUs is not known");
        }
        List<String> tracked = List.of(setting.get().toLowerCase(Locale.ROOT).split(",", -1));
        if (tracked.contains("gres/gpu")) {
            return Optional.empty();
        }
        List<String> missing = NODE_GRES
                .matcher(show(selection, "nodes"))
                .results()
                .flatMap(node ->
                        GPUS.matcher(node.group(1).toLowerCase(Locale.ROOT)).results())
                .map(gpus -> gpus.group(1) == null ? "gpu" : "gpu:" + gpus.group(1))
                .filter(gres -> !tracked.contains("gres/" + gres))
                .distinct()
                .sorted()
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(cluster + " has GPUs (" + String.join(", ", missing)
                        + ") that AccountingStorageTRES lacks, so their hours are not recorded;"
                        + " add gres/gpu to it in slurm.conf");
    }

    private String show(List<String> selection, String what) {
        return scontrol.ask(
                Stream.concat(selection.stream(), Stream.of("show", what)).toArray(String[]::new));
    }
}
