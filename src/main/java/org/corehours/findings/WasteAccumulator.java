package org.corehours.findings;

import static java.util.Objects.requireNonNull;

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

    private final ClusterRules clusters;
    private final Thresholds thresholds;
    private final Map<UsageKey, Waste> wastes = new HashMap<>();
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
        int threadsPerCore = clusters.of(run.key().cluster()).threadsPerCore();
        gpus.add(counted);
        wasteOf(counted.key()).add(new Waste.Sample(counted, thresholds, threadsPerCore, gpus.isNamedForGpus(run)));
        if (run.limit() > 0 && thresholds.longLimits().enabled()) {
            limits.computeIfAbsent(withoutAccount(counted.key()), absent -> new TimeLimits())
                    .add(counted);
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

    private Waste wasteOf(UsageKey key) {
        Waste waste = wastes.get(key);
        if (waste == null) {
            waste = new Waste();
            wastes.put(key.interned(), waste);
        }
        return waste;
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
                keys.stream().map(key -> requireNonNull(wastes.get(key))).toList(), gpus);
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
