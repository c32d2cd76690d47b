package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Set;
import org.corehours.platform.Failure;

/** The sbatch templates, in listing order. */
enum Template {
    SINGLE_NODE("single-node", 1, 0, "04:00:00", "nvidia-smi, then torchrun with one worker for each GPU"),
    MULTI_NODE("multi-node", 4, 0, "12:00:00", "one torchrun on each node, or one MPI task for each GPU"),
    NCCL_TEST("nccl-test", 4, 0, "00:15:00", "all_reduce_perf, to measure the network between GPUs"),
    CPU("cpu", 1, 8, "04:00:00", "one task, with a thread for each CPU"),
    MPI("mpi", 2, 16, "04:00:00", "one MPI task for each CPU"),
    ARRAY("array", 1, 1, "01:00:00", "the same program many times, each time with another index");

    /** The other defaults, such as the partition and the memory, describe the site's GPU jobs. */
    private static final Set<String> SITE_DEFAULTS_WITHOUT_GPUS = Set.of("account", "image", "mounts");

    final String title;
    final int nodes;

    /** The CPUs on each node. It is 0 for a template whose CPUs follow from its GPUs. */
    final int cpus;

    final String time;
    final String summary;

    Template(String title, int nodes, int cpus, String time, String summary) {
        this.title = title;
        this.nodes = nodes;
        this.cpus = cpus;
        this.time = time;
        this.summary = summary;
    }

    boolean usesGpus() {
        return cpus == 0;
    }

    boolean usesNccl() {
        return usesGpus() && nodes > 1;
    }

    static Template named(String title) {
        return Arrays.stream(values())
                .filter(template -> template.title.equals(title))
                .findFirst()
                .orElseThrow(() -> Failure.badInput("unknown template \"" + title + "\"; the templates are "
                        + Arrays.stream(values()).map(each -> each.title).collect(joining(", "))));
    }

    /**
     * Whether this template uses the site's default for an option. A template ignores the defaults that conflict with its
     * purpose.
     */
    boolean takesSiteDefault(String option) {
        if (!usesGpus()) {
            return SITE_DEFAULTS_WITHOUT_GPUS.contains(option);
        }
        return switch (option) {
            case "nodes" -> this != SINGLE_NODE;
            case "launcher" -> this == MULTI_NODE;
            case "command" -> this != NCCL_TEST;
            default -> true;
        };
    }
}
