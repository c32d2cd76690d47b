package org.corehours.usage;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The CPUs and GPUs that a site says that one of its clusters has.
 *
 * @param gpusByModel has the GPUs whose model the site does not name under {@link #OTHER_MODELS}
 */
public record Hardware(Optional<Integer> cpus, Map<String, Integer> gpusByModel) {
    public static final String OTHER_MODELS = "*";
    public static final Hardware UNKNOWN = new Hardware(Optional.empty(), Map.of());

    /** A list of models may be incomplete, so the count of all GPUs is known only with {@link #OTHER_MODELS}. */
    public Optional<Integer> countOf(Measure resource) {
        return resource == Measure.CPU
                ? cpus
                : gpusByModel.values().stream()
                        .reduce(Integer::sum)
                        .filter(sum -> gpusByModel.containsKey(OTHER_MODELS));
    }

    public Optional<Integer> countOf(String gpuModel) {
        return Optional.ofNullable(gpusByModel.get(gpuModel));
    }

    public Stream<String> namedModels() {
        return gpusByModel.keySet().stream().filter(model -> !model.equals(OTHER_MODELS));
    }
}
