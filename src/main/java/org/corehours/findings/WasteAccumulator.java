package org.corehours.findings;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.usage.Amounts;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Run;
import org.corehours.usage.RunCollector;
import org.corehours.usage.UsageKey;

/** Collects the evidence for findings, and the failed and runaway jobs that are listed for the administrators. */
public final class WasteAccumulator implements RunCollector {
    private static final int COSTLIEST_FAILURES = 10;
    private static final int RUNAWAYS_LISTED = 50;

    /** All that the runs of one key add to, so that a run needs only one search. Several keys share the limits. */
    private record OfKey(Waste waste, TimeLimits limits, int threadsPerCore) implements Serializable {}

    private final ClusterRules clusters;
    private final Thresholds thresholds;
    private final Map<UsageKey, OfKey> byKey = new HashMap<>();
    private final Map<String, WorstJobs> failures = new TreeMap<>();

    /** The keys have no account, because a person may run one script under several accounts. */
    private final Map<UsageKey, TimeLimits> limits = new HashMap<>();

    private final GpuRecords gpus = new GpuRecords();
    private final WorstJobs runaways = new WorstJobs(RUNAWAYS_LISTED);

    public WasteAccumulator(ClusterRules clusters, Thresholds thresholds) {
        this.clusters = clusters;
        this.thresholds = thresholds;
    }

    @Override
    public void add(CountedRun counted) {
        Run run = counted.run();
        OfKey own = of(counted.key());
        int threadsPerCore = own.threadsPerCore;
        boolean inGpuPartition = gpus.isNamedForGpus(run);
        gpus.add(counted, inGpuPartition);
        own.waste.add(new Waste.Sample(counted, thresholds, threadsPerCore, inGpuPartition));
        if (run.limit() > 0 && thresholds.longLimits().enabled()) {
            own.limits.add(counted);
        }
        Amounts held = counted.part().amounts();
        double cost = (double) held.cpu() + Finding.GPU_WEIGHT * (double) held.gpu();
        if (run.endState().isFailure()) {
            failuresOn(run.slurmCluster()).offer(counted, cost, threadsPerCore);
        }
        if (run.runaway()) {
            runaways.offer(counted, cost, threadsPerCore);
        }
    }

    private OfKey of(UsageKey key) {
        OfKey own = byKey.get(key);
        if (own == null) {
            own = new OfKey(
                    new Waste(),
                    limits.computeIfAbsent(withoutAccount(key), absent -> new TimeLimits()),
                    clusters.of(key.cluster()).threadsPerCore());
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

    Waste of(List<UsageKey> keys) {
        return Waste.settle(
                keys.stream().map(key -> requireNonNull(byKey.get(key)).waste).toList(), gpus);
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
