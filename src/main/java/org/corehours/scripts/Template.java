package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.corehours.platform.Failure;

/** The sbatch templates, in listing order. */
enum Template {
    SINGLE_NODE("single-node", 1, "04:00:00", "nvidia-smi, then torchrun with one worker for each GPU"),
    MULTI_NODE("multi-node", 4, "12:00:00", "one torchrun on each node, or one MPI task for each GPU"),
    NCCL_TEST("nccl-test", 4, "00:15:00", "all_reduce_perf, to measure the network between GPUs");

    final String title;
    final int nodes;
    final String time;
    final String summary;

    Template(String title, int nodes, String time, String summary) {
        this.title = title;
        this.nodes = nodes;
        this.time = time;
        this.summary = summary;
    }

    static Template named(String title) {
        return Arrays.stream(values())
                .filter(template -> template.title.equals(title))
                .findFirst()
                .orElseThrow(() -> Failure.badInput("unknown template \"" + title + "\"; the templates are "
                        + Arrays.stream(values()).map(each -> each.title).collect(joining(", "))));
    }

    /**
     * Whether this template uses the site's default for an option. A default is meant for all templates, so a template
     * ignores the defaults that conflict with its purpose.
     */
    boolean takesSiteDefault(String option) {
        return switch (option) {
            case "nodes" -> this != SINGLE_NODE;
            case "launcher" -> this == MULTI_NODE;
            case "command" -> this != NCCL_TEST;
            default -> true;
        };
    }
}
