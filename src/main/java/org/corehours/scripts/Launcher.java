package org.corehours.scripts;

/** How a job's workers are started. */
enum Launcher {
    /** Slurm starts one task on each node, and that task starts the node's workers. */
    TORCHRUN,
    /** Slurm starts the workers itself, each as one task. */
    MPI,
    /** Slurm starts the program once. */
    NONE;

    static Launcher of(Options options) {
        Template template = options.template();
        Launcher usual = switch (template) {
            case SINGLE_NODE, MULTI_NODE -> TORCHRUN;
            case NCCL_TEST, MPI -> MPI;
            case CPU, ARRAY -> NONE;
        };
        return options.get("launcher")
                .map(value -> {
                    Launcher chosen = value.oneOf(new Launcher[] {TORCHRUN, MPI});
                    if (chosen != usual && template != Template.MULTI_NODE) {
                        throw value.wrong(value.typed() + " is for multi-node, not " + template.title);
                    }
                    return chosen;
                })
                .orElse(usual);
    }
}
