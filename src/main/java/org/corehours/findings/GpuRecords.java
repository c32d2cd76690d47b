package org.corehours.findings;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Run;

/**
 * What the whole export shows about how GPUs are recorded. Only after the last run is it known whether a missing GPU or
 * a peak of 0 can be trusted.
 */
final class GpuRecords {
    private static final Pattern NAMED_FOR_GPUS = Pattern.compile("(?i)(?<!\\bnon?[-_]?)gpu");

    /** A partition under Slurm's own name for it, and perhaps a GPU model in it. */
    record Place(String cluster, String partition, String model) {
        static Place of(Run run) {
            return new Place(run.key().cluster(), run.key().partition(), "");
        }

        /** The run must have exactly one GPU model. */
        static Place ofModel(Run run) {
            return new Place(
                    run.key().cluster(),
                    run.key().partition(),
                    run.gpuModels().keySet().iterator().next());
        }
    }

    private final Map<String, Boolean> names = new HashMap<>();
    private final Set<Place> named = new HashSet<>();
    private final Set<Place> withGpus = new HashSet<>();
    private final Set<Place> reporting = new HashSet<>();

    void add(CountedRun counted, boolean namedForGpus) {
        Run run = counted.run();
        // A run with only shards or MPS does not show whether Slurm records whole GPUs.
        if (namedForGpus && (run.gpus() > 0 || !run.sharedGpus().any())) {
            (run.gpus() > 0 ? withGpus : named).add(Place.of(run));
        }
        if (counted.footprint().gpusReported() && run.gpuModels().size() == 1) {
            reporting.add(Place.ofModel(run));
        }
    }

    boolean isNamedForGpus(Run run) {
        return names.computeIfAbsent(
                run.key().partition(), name -> NAMED_FOR_GPUS.matcher(name).find());
    }

    boolean hasGpus(Place partition) {
        return withGpus.contains(partition);
    }

    /**
     * Whether Slurm reported any GPU activity for this model. Slurm also writes a peak of 0 for GPUs that it cannot
     * read.
     */
    boolean reports(Place model) {
        return reporting.contains(model);
    }

    List<String> warnings() {
        return named.stream()
                .filter(place -> !hasGpus(place))
                .map(place -> "the partition " + place.partition() + " on " + place.cluster()
                        + " has no GPUs on record, so its jobs count no GPU time and get no advice about CPUs;"
                        + " Slurm records GPUs only if AccountingStorageTRES lists gres/gpu")
                .sorted()
                .toList();
    }
}
