package org.corehours.usage;

import java.util.Map;
import java.util.Optional;

/** The CPUs and GPUs that a site says that one of its clusters has. */
public record Hardware(Map<Measure, Integer> counts, Map<String, Integer> gpusByModel) {
    public static final Hardware UNKNOWN = new Hardware(Map.of(), Map.of());

    public Optional<Integer> countOf(Measure resource) {
        return Optional.ofNullable(counts.get(resource));
    }

    public Optional<Integer> countOf(String gpuModel) {
        return Optional.ofNullable(gpusByModel.get(gpuModel));
    }
}
