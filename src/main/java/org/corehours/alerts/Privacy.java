package org.corehours.alerts;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.PrivateData;

/**
 * Keeps {@code watch} from publishing what Slurm's PrivateData hides. The reasons are stored, so that a server which
 * does not answer for a day does not seem to allow publishing.
 */
public final class Privacy {
    private final Settings settings;
    private final Host host;
    private final Path lastReasons;

    public Privacy(Settings settings, Archive archive, Host host) {
        this.settings = settings;
        this.host = host;
        this.lastReasons = WatchRecord.in(archive).folder().resolve("private-data");
    }

    /**
     * Returns the reasons against publishing. It fails if sacctmgr does not answer and no earlier reason is known.
     *
     * @param mayLackSlurm whether this site's {@code watch} works without any Slurm to ask
     */
    public List<String> reasons(boolean mayLackSlurm) {
        if (settings.get(PublishSettings.class).ignoresPrivateData()) {
            return List.of();
        }
        PrivateData slurm = new PrivateData(settings.accounting(), host);
        try {
            Optional<String> inDatabase = slurm.hiddenByDatabase();
            return inDatabase.isPresent() ? List.of("Slurm " + inDatabase.get()) : reasonsOfControllers(slurm);
        } catch (Failure e) {
            host.stop().check();
            if (stored().isEmpty() && !mayLackSlurm) {
                throw Failure.failed(
                        "the balances are not published, because Slurm's PrivateData is not known: " + e.getMessage());
            }
            return stored();
        }
    }

    private List<String> reasonsOfControllers(PrivateData slurm) {
        List<String> reasons = new ArrayList<>();
        for (String cluster : slurm.clusters()) {
            String subject = cluster.isEmpty() ? "this cluster " : "the cluster " + cluster + " ";
            try {
                slurm.hiddenByController(cluster).map(subject::concat).ifPresent(reasons::add);
            } catch (Failure e) {
                host.stop().check();
                stored().stream().filter(reason -> reason.startsWith(subject)).forEach(reasons::add);
            }
        }
        return reasons;
    }

    private List<String> stored() {
        return Files.exists(lastReasons) ? Disk.wholeLines(lastReasons).toList() : List.of();
    }

    void store(List<String> reasons) {
        if (reasons.isEmpty()) {
            Disk.delete(lastReasons);
        } else if (!reasons.equals(stored())) {
            Disk.writeDurably(lastReasons, String.join("\n", reasons) + "\n");
        }
    }

    public static String explain(List<String> reasons) {
        return "nothing is published, because " + String.join(", and ", reasons)
                + "; to show every account's hours and members to all users anyway, set publish.ignore-private-data: true";
    }
}
