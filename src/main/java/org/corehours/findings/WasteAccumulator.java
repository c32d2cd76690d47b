package org.corehours.findings;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.Amounts;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;
import org.corehours.usage.RunCollector;
import org.corehours.usage.UsageKey;

/** Collects the evidence for findings, and the failed and runaway jobs that are listed for the administrators. */
public final class WasteAccumulator implements RunCollector {
    private static final int COSTLIEST_FAILURES = 10;
    private static final int RUNAWAYS_LISTED = 50;

    /** All that the runs of one key add to, so that a run needs only one search. Several keys share the limits.
     *
     * @param changes the seconds at which a new spell begins
     * @param wastes the waste of each spell
     */
    @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
    private record OfKey(long[] changes, List<Waste> wastes, TimeLimits limits) {}

    /** The time from one second on, in which a key's runs have one sponsor. */
    record Spell(UsageKey key, long from, Waste waste) {}

    private final Function<UsageKey, long[]> possibleChanges;

    private final CoreThreads threads;
    private final Thresholds thresholds;
    private final Map<UsageKey, OfKey> byKey = new HashMap<>();
    private final Map<String, WorstJobs> failures = new TreeMap<>();

    /** The keys have no account, because a person may run one script under several accounts. */
    private final Map<UsageKey, TimeLimits> limits = new HashMap<>();

    private final GpuRecords gpus = new GpuRecords();
    private final WorstJobs runaways = new WorstJobs(RUNAWAYS_LISTED);

    public WasteAccumulator(CoreThreads threads, Thresholds thresholds) {
        this(threads, thresholds, key -> new long[0]);
    }

    /** {@code possibleChanges} gives the seconds at which a key's sponsor may change, in order. The waste is kept apart there. */
    public WasteAccumulator(CoreThreads threads, Thresholds thresholds, Function<UsageKey, long[]> possibleChanges) {
        this.possibleChanges = possibleChanges;
        this.threads = threads;
        this.thresholds = thresholds;
    }

    @Override
    public void add(CountedRun counted) {
        Run run = counted.run();
        OfKey own = of(counted.key());
        // The threads matter only for a run whose CPUs were measured, so Slurm is not asked about the others.
        Measurement measured = counted.measurement();
        int known = measured != null && measured.cpu().isMeasured() ? threads.of(run) : CoreThreads.UNKNOWN;
        int threadsPerCore = Math.max(1, known);
        boolean inGpuPartition = gpus.isNamedForGpus(run);
        gpus.add(counted, inGpuPartition);
        own.wastes
                .get(spellOf(run, own.changes))
                .add(new Waste.Sample(
                        counted, thresholds, threadsPerCore, known != CoreThreads.UNKNOWN, inGpuPartition));
        if (run.limit() > 0 && thresholds.longLimits().enabled()) {
            own.limits.add(counted);
        }
        Amounts held = counted.part().amounts();
        double cost = (double) held.cpu() + Finding.GPU_WEIGHT * (double) held.gpu();
        if (run.endState().isFailure()) {
            failuresOn(run.slurmCluster()).offer(counted, cost, threadsPerCore);
        }
        if (run.runaway()) {
            addRunaway(counted);
        }
    }

    /** Lists a runaway job. It may have reached its time limit before the period, and then has no hours in it. */
    @Override
    public void addRunaway(CountedRun counted) {
        Run run = counted.run();
        runaways.offer(
                counted, ((double) run.cpus() + Finding.GPU_WEIGHT * (double) run.gpus()) * (double) run.limit(), 1);
    }

    /** A run that crosses a change belongs to the spell that has its middle. */
    private static int spellOf(Run run, long[] changes) {
        int found = Arrays.binarySearch(changes, (run.begin() + run.finish()) / 2);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private OfKey of(UsageKey key) {
        OfKey own = byKey.get(key);
        if (own == null) {
            long[] changes = possibleChanges.apply(key);
            own = new OfKey(
                    changes,
                    Stream.generate(Waste::new).limit(changes.length + 1L).toList(),
                    limits.computeIfAbsent(withoutAccount(key), absent -> new TimeLimits()));
            byKey.put(key.interned(), own);
        }
        return own;
    }

    private WorstJobs failuresOn(String cluster) {
        return failures.computeIfAbsent(cluster, absent -> new WorstJobs(COSTLIEST_FAILURES));
    }

    private static UsageKey withoutAccount(UsageKey key) {
        return new UsageKey(key.cluster(), key.partition(), key.netid(), "");
    }

    /** Of one person's limits that are far too long, returns the one with the most CPU-hours. */
    Optional<Finding> longLimit(List<UsageKey> keys, double months) {
        return keys.stream()
                .map(WasteAccumulator::withoutAccount)
                .distinct()
                .sorted(UsageKey.ORDER)
                .flatMap(place -> Stream.ofNullable(limits.get(place))
                        .flatMap(own -> own.findings(place, thresholds.longLimits(), months)))
                .min(Finding.LARGEST_FIRST);
    }

    Thresholds thresholds() {
        return thresholds;
    }

    Stream<Spell> spellsOf(UsageKey key) {
        OfKey own = requireNonNull(byKey.get(key));
        return IntStream.range(0, own.wastes.size())
                .mapToObj(at -> new Spell(key, at == 0 ? Long.MIN_VALUE : own.changes[at - 1], own.wastes.get(at)));
    }

    Waste of(List<Spell> spells) {
        return Waste.settle(spells.stream().map(Spell::waste).toList(), gpus);
    }

    /** Returns a warning for each partition whose name suggests GPUs, but which has no GPUs recorded. */
    public List<String> warnings() {
        return gpus.warnings();
    }

    /** The keys of the map are the values of {@link Run#slurmCluster}. */
    public Map<String, List<WorstJob>> costliestFailures() {
        Map<String, List<WorstJob>> byCluster = new TreeMap<>();
        failures.forEach((cluster, worst) -> byCluster.put(cluster, worst.list()));
        return byCluster;
    }

    public List<WorstJob> runaways() {
        return runaways.list();
    }
}
