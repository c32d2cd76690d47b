package org.corehours.records.store;

import java.util.Map;
import org.corehours.usage.SharedGpus;

/**
 * What a run held. A negative number means that the input lacks the value.
 *
 * @param gpuModels the count of each model; the counts add up to {@code gpus}, and the empty name means no stated model
 * @param memoryBytes the memory on all nodes together
 */
public record Held(
        long cpus,
        long nodes,
        long gpus,
        Map<String, Long> gpuModels,
        long billing,
        long memoryBytes,
        SharedGpus sharedGpus) {

    /** A record without AllocTRES says nothing about GPUs and billing. */
    Held completedBy(Held other) {
        Held gres = gpus >= 0 ? this : other;
        return new Held(
                cpus,
                nodes > 0 ? nodes : other.nodes,
                gres.gpus,
                gres.gpuModels,
                gres.billing,
                memoryBytes > 0 ? memoryBytes : other.memoryBytes,
                gres.sharedGpus);
    }
}
