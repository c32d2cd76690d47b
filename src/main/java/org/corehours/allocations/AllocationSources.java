package org.corehours.allocations;

import static org.corehours.platform.Language.HOURS;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.Invocation;
import org.corehours.launch.Request;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.ingest.WantedDays;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.ClusterAccount;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;

/** The site's allocations, from its file and from Slurm's limits. */
public final class AllocationSources {
    /** The records of the last week still change, so its days and today are listed each time. */
    private static final int DAYS_LISTED = 8;

    /** A limit that follows the file differs from it by the use and the decay of a day, which is less than this share. */
    private static final double NEARLY_THE_SAME = 0.1;

    private final Invocation command;
    private final Settings settings;
    private final Warnings warnings;
    private final Directory directory;
    private final List<Pool> pools;
    private SlurmLimits.@Nullable Found slurm;

    /** Reads the file now, so that a mistake in it shows before any long work. */
    AllocationSources(Invocation command, Directory directory) {
        this.command = command;
        this.settings = command.settings();
        this.warnings = command.warnings();
        this.directory = directory;
        this.pools = Pool.of(settings.get(AllocationSettings.class)
                .file()
                .map(file -> AllocationFile.read(file, settings.clusters(), warnings))
                .orElse(List.of()));
    }

    /** The period of a command that needs today's use: the days that give the pace, and the last day. */
    public static Period daysUpTo(LocalDate last) {
        return new Period(last.minusDays(AllocationBook.PACE_DAYS), last);
    }

    /** What such a command wants from its input. It needs no runs, because an allocation may have none. */
    public WantedDays wantedForToday(List<Period> stepsOf) {
        Request request = command.request();
        Period period = request.period();
        return new WantedDays(
                List.of(new Period(period.last().minusDays(DAYS_LISTED - 1L), period.last())),
                List.of(period),
                stepsOf,
                earliestStart(new Period(request.today(), request.today())),
                Optional.empty(),
                false);
    }

    /** The first day whose hours matter to the allocations that apply in this period. The ledger must reach back to it. */
    public Optional<LocalDate> earliestStart(Period period) {
        return pools.stream().flatMap(pool -> pool.firstDayFor(period).stream()).min(Comparator.naturalOrder());
    }

    List<Pool> pools() {
        return pools;
    }

    AllocationBook bookOf(Ledger ledger) {
        boolean slurmAnswers = pools.isEmpty() || directory.knowsAccountTree();
        if (!slurmAnswers && command.request().input().files().isEmpty()) {
            warnings.add("allocations may lack the hours of sub-accounts, because Slurm's account tree cannot be read: "
                    + directory.problemWithAccountTree());
        }
        return new AllocationBook(
                ledger,
                command.host().clock().instant().atZone(ledger.rules().zone()),
                slurmAnswers || ledger.knowsTree());
    }

    /** How far each allocation is used. It is empty at a site that has no allocations. */
    public Optional<List<AllocationUse>> useIn(Ledger ledger) {
        if (!settings.get(AllocationSettings.class).hasAny()) {
            return Optional.empty();
        }
        AllocationBook book = bookOf(ledger);
        List<AllocationUse> fromFile = pools.stream()
                .flatMap(pool -> book.use(pool).stream())
                .filter(use -> isMeasurable(use, ledger))
                .toList();
        return Optional.of(
                Stream.concat(fromFile.stream(), limitsBesides(fromFile).map(book::use))
                        .toList());
    }

    /** The allocations that are running today. The ledger's period ends today or yesterday. */
    public List<LiveAllocation> liveIn(Ledger ledger) {
        AllocationBook book = bookOf(ledger);
        Map<String, List<Grant>> byAccount = pools.stream()
                .collect(Collectors.groupingBy(
                        Pool::account, Collectors.flatMapping(pool -> pool.rows().stream(), Collectors.toList())));
        Map<Pool, List<AllocationUse>> running = new LinkedHashMap<>();
        for (Pool pool : pools) {
            running.put(
                    pool,
                    book.useSoFar(pool, command.request().today()).stream()
                            .filter(use -> isMeasurable(use, ledger))
                            .toList());
        }
        warnOfDrift(running.values());
        List<LiveAllocation> live = new ArrayList<>();
        for (Pool pool : pools) {
            List<AllocationUse> uses = running.getOrDefault(pool, List.of());
            boolean enforced = limitFor(uses)
                    .filter(limit -> spareIn(limit, uses) <= NEARLY_THE_SAME)
                    .isPresent();
            uses.forEach(use -> live.add(LiveAllocation.of(
                    use.enforced(enforced),
                    pool,
                    byAccount.getOrDefault(pool.account(), List.of()),
                    settings.clusters())));
        }
        limitsBesides(live.stream().map(LiveAllocation::use).toList())
                .forEach(limit -> live.add(LiveAllocation.of(book.use(limit), limit)));
        return live;
    }

    /** The enforced limit that is for the same hours as these allocations of one pool. */
    private Optional<SlurmLimit> limitFor(List<AllocationUse> uses) {
        return uses.stream()
                .findFirst()
                .flatMap(use -> slurm().limitFor(use.allocation()))
                .filter(SlurmLimit::enforced);
    }

    /** How much more the limit leaves than the allocations do, as a share of what they grant. */
    private static double spareIn(SlurmLimit limit, List<AllocationUse> uses) {
        return (double) (limit.leftSeconds() - AllocationUse.leftIn(uses))
                / Math.max(
                        1,
                        uses.stream()
                                .mapToDouble(use -> (double) use.allocation().grantedSeconds())
                                .sum());
    }

    /** A limit should follow the pool that has the least left. */
    private void warnOfDrift(Collection<List<AllocationUse>> byPool) {
        Map<SlurmLimit, List<AllocationUse>> tightest = new LinkedHashMap<>();
        byPool.forEach(uses -> limitFor(uses)
                .ifPresent(limit -> tightest.merge(
                        limit, uses, BinaryOperator.minBy(Comparator.comparingLong(AllocationUse::leftIn)))));
        tightest.forEach((limit, uses) -> {
            if (uses.stream().allMatch(use -> use.lacking().isEmpty())
                    && Math.abs(spareIn(limit, uses)) > NEARLY_THE_SAME) {
                warnings.add(
                        "Slurm's limit leaves " + limit.allocation().accounts().get(0) + " "
                                + HOURS.hundredthsBelow100(limit.leftSeconds()) + " "
                                + limit.allocation().unit()
                                + ", and allocations.file " + HOURS.hundredthsBelow100(AllocationUse.leftIn(uses))
                                + "; the script of corehours limits makes them agree");
            }
        });
    }

    /**
     * An account that has a limit and an allocation for the same hours shows only the allocation. The limit that stops it after
     * the allocation's end is not shown either.
     */
    private Stream<SlurmLimit> limitsBesides(List<AllocationUse> fromFile) {
        Stream<SlurmLimit> afterEnd = pools.stream()
                .flatMap(pool -> slurm().limitFor(pool.sample()).filter(limit -> isRemainderOf(pool, limit)).stream());
        Set<SlurmLimit> shown = Stream.concat(
                        fromFile.stream().flatMap(use -> slurm().limitFor(use.allocation()).stream()), afterEnd)
                .collect(Collectors.toSet());
        return slurm().limits().stream().filter(limit -> !shown.contains(limit));
    }

    private boolean isRemainderOf(Pool pool, SlurmLimit limit) {
        LocalDate today = command.request().today();
        return pool.hasJustEnded(today)
                || (limit.leftSeconds() == 0 && pool.rows().get(0).days().last().isBefore(today));
    }

    /** If Slurm cannot be asked, the reports go out without its limits. */
    private SlurmLimits.Found slurm() {
        if (slurm == null) {
            slurm = SlurmLimits.Found.NOTHING;
            try {
                if (settings.get(AllocationSettings.class).fromSlurm()) {
                    slurm = new SlurmLimits(settings.accounting(), settings.clusters(), command.host()).read();
                    slurm.gaps()
                            .forEach(
                                    reason -> warnings.add("Slurm's limits are left out of the reports for " + reason));
                }
            } catch (Failure e) {
                command.host().stop().check();
                warnings.add("Slurm's limits are left out of the reports: " + e.getMessage());
            }
        }
        return slurm;
    }

    /** Whether Slurm was asked for its limits, and did not give them all. */
    public boolean lacksLimits() {
        return settings.get(AllocationSettings.class).fromSlurm()
                && (slurm().clusters().isEmpty() || !slurm().gaps().isEmpty());
    }

    /** The clusters that answered when Slurm was asked for its limits, under their names in the reports. */
    public Set<String> clustersThatAnswered() {
        return slurm().users().keySet().stream().map(ClusterAccount::cluster).collect(Collectors.toSet());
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
                + use.allocation().accounts().get(0)
                + " is left out of the reports, since no job has a GPU on record"
                + use.allocation().cluster().map(cluster -> " on " + cluster).orElse(""));
        return false;
    }
}
