package org.corehours.scripts;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The resources that a job asks Slurm for. Every count except {@code nodes} is for one node.
 *
 * @param slotGpus how many of the GPUs the slot leaves visible, if it names any
 */
record JobSize(int nodes, int gpus, Optional<Integer> slotGpus, int tasks, int cpusPerTask) {
    static final int USUAL_GPUS = 8;
    static final int MOST_GPUS = 1024;
    private static final int CPUS_PER_GPU = 12;

    static JobSize of(Options options, Launcher launcher, Slot slot) {
        return options.template().usesGpus() ? withGpus(options, launcher, slot) : withoutGpus(options, launcher, slot);
    }

    private static JobSize withoutGpus(Options options, Launcher launcher, Slot slot) {
        options.refuse("gpus-per-node", "a template with GPUs");
        options.refuse("gpu-type", "a template with GPUs");
        if (!gpusIn(slot).isEmpty()) {
            throw options.get("slot").orElseThrow().wrong("names GPUs, and " + options.template().title + " has none");
        }
        int cpus = options.get("cpus-per-node").map(value -> cpus(value, 1)).orElse(options.template().cpus);
        int tasks = launcher == Launcher.MPI ? cpus : 1;
        return new JobSize(nodes(options), 0, Optional.empty(), tasks, cpus / tasks);
    }

    private static JobSize withGpus(Options options, Launcher launcher, Slot slot) {
        int gpus = options.get("gpus-per-node")
                .map(value -> value.count(MOST_GPUS))
                .orElse(USUAL_GPUS);
        Optional<Integer> slotGpus = options.get("slot").flatMap(value -> visibleGpus(value, slot, gpus));
        int tasks = launcher == Launcher.MPI ? slotGpus.orElse(gpus) : 1;
        int cpus = options.get("cpus-per-node").map(value -> cpus(value, tasks)).orElse(CPUS_PER_GPU * gpus);
        options.warnIfMeantForMoreGpus("cpus-per-node", gpus);
        if (cpus % tasks != 0) {
            options.warn(cpus + " CPUs do not divide among " + tasks + " tasks, so each gets " + cpus / tasks);
        }
        return new JobSize(nodes(options), gpus, slotGpus, tasks, cpus / tasks);
    }

    private static int nodes(Options options) {
        Optional<Value> given = options.get("nodes");
        int nodes = given.map(value -> value.count(65_533)).orElse(options.template().nodes);
        if (nodes > 1 && options.template().nodes == 1) {
            Template larger = options.template().usesGpus() ? Template.MULTI_NODE : Template.MPI;
            throw given.orElseThrow()
                    .wrong("must be 1 for " + options.template().title + "; " + larger.title + " takes more");
        }
        return nodes;
    }

    private static int cpus(Value value, int tasks) {
        int cpus = value.count(65_533);
        if (cpus < tasks) {
            throw value.not("at least " + tasks + ", one for each task");
        }
        return cpus;
    }

    private static List<String> gpusIn(Slot slot) {
        return Stream.of(slot.nvidia(), slot.amd())
                .flatMap(Optional::stream)
                .filter(list -> !list.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** An empty gpu-amd alone does not restrict the NVIDIA GPUs, but an empty gpu-nvidia alone hides both kinds. */
    private static Optional<Integer> visibleGpus(Value value, Slot slot, int gpus) {
        List<String> named = gpusIn(slot);
        if (named.isEmpty()) {
            if (slot.nvidia().isPresent()) {
                throw value.wrong("leaves the job no GPU");
            }
            return Optional.empty();
        }
        int count = (int) named.stream().distinct().count();
        if (count > gpus || named.stream().anyMatch(gpu -> gpu.matches("\\d+") && Integer.parseInt(gpu) >= gpus)) {
            throw value.wrong("names GPUs beyond the job's " + gpus + " on each node, which are numbered from 0");
        }
        return Optional.of(count);
    }
}
