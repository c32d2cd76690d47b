package org.corehours.scripts;

/** The program that starts one worker for each GPU. */
enum Launcher {
    /** Slurm starts one task on each node, and that task starts the node's workers. */
    TORCHRUN,
    /** Slurm starts the workers itself, each as one task. */
    MPI;

    static Launcher of(Options options) {
        Template template = options.template();
        Launcher usual = template == Template.NCCL_TEST ? MPI : TORCHRUN;
        return options.get("launcher")
                .map(value -> {
                    Launcher chosen = value.oneOf(values());
                    if (chosen != usual && template != Template.MULTI_NODE) {
                        throw value.wrong(value.typed() + " is for multi-node, not " + template.title);
                    }
                    return chosen;
                })
                .orElse(usual);
    }
}
