package org.corehours.allocations;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.launch.AsOf;
import org.corehours.ledger.Ledger;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** The site's allocations, from its file and from Slurm's limits. */
public final class AllocationSources {
    private final Settings settings;
    private final Host host;
    private final Warnings warnings;
    private final List<AllocationFile.Grant> grants;
    private final Set<String> answered = new HashSet<>();
    private boolean lacksLimits;

    /** Reads the file now, so that a mistake in it shows before any long work. */
    AllocationSources(Settings settings, Host host, Warnings warnings) {
        this.settings = settings;
        this.host = host;
        this.warnings = warnings;
        this.grants = settings.get(AllocationSettings.class)
                .file()
                .map(file -> AllocationFile.read(file, settings.clusters(), warnings))
                .orElse(List.of());
    }

    /** The earliest start of the allocations that apply in this period. The ledger must reach back to it. */
    public Optional<LocalDate> earliestStart(Period period) {
        return grants.stream()
                .map(AllocationFile.Grant::days)
                .filter(period::overlaps)
                .map(Period::first)
                .min(Comparator.naturalOrder());
    }

    /** How far each allocation is used. It is empty at a site that has no allocations. */
    public Optional<List<AllocationUse>> useIn(Ledger ledger, LocalDate today) {
        if (!settings.get(AllocationSettings.class).hasAny()) {
            return Optional.empty();
        }
        AllocationBook book = new AllocationBook(ledger);
        List<SlurmLimit> limits = settings.get(AllocationSettings.class).fromSlurm() ? limits() : List.of();
        return Optional.of(Stream.concat(
                        grants.stream()
                                .flatMap(grant -> book.use(grant).stream())
                                .filter(use -> isMeasurable(use, ledger)),
                        limits.stream().map(limit -> book.use(limit, today)))
                .toList());
    }

    /** The allocations that are running today. The ledger's period ends today or yesterday. */
    public List<LiveAllocation> liveIn(Ledger ledger, AsOf dates) {
        List<SlurmLimit> limits = settings.get(AllocationSettings.class).fromSlurm() ? limits() : List.of();
        return LiveAllocation.of(grants, limits, new AllocationBook(ledger), dates.today(), dates.byClock()).stream()
                .filter(live -> !live.allocation().isFromFile() || isMeasurable(live.use(), ledger))
                .toList();
    }

    /** If Slurm cannot be asked, the reports go out without its limits. */
    private List<SlurmLimit> limits() {
        try {
            SlurmLimits.Found found = new SlurmLimits(settings.accounting(), settings.clusters(), host).read();
            found.gaps().forEach(reason -> warnings.add("Slurm's limits are left out of the reports for " + reason));
            lacksLimits = !found.gaps().isEmpty();
            found.users().keySet().forEach(account -> answered.add(account.cluster()));
            return found.limits();
        } catch (Failure e) {
            host.stop().check();
            warnings.add("Slurm's limits are left out of the reports: " + e.getMessage());
            lacksLimits = true;
            return List.of();
        }
    }

    /** Whether Slurm was asked for its limits, and did not give them all. */
    public boolean lacksLimits() {
        return lacksLimits;
    }

    /** The clusters that answered when Slurm was asked for its limits, under their names in the reports. */
    public Set<String> clustersThatAnswered() {
        return Set.copyOf(answered);
    }

    /** By default Slurm records no GPUs. The mail would then wrongly say that none of a GPU allocation is used. */
    private boolean isMeasurable(AllocationUse use, Ledger ledger) {
        if (use.allocation().resource() != Measure.GPU
                || use.usedSeconds() > 0
                || ledger.table().rows().stream()
                        .anyMatch(
                                row -> row.onGpuPartition() && use.allocation().isOn(row.cluster()))) {
            return true;
        }
        warnings.add("the gpu-hours allocation of "
                + use.allocation().accounts().get(0) + " is left out of the reports, since no job has a GPU on record"
                + use.allocation().cluster().map(cluster -> " on " + cluster).orElse(""));
        return false;
    }
}
