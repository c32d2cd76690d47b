package org.corehours.scripts;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Chooses a job's {@code --mem}. A job that holds all of a node's memory keeps other jobs from using the node's
 * remaining GPUs and CPUs.
 */
final class Memory {
    private static final String ALL = "0";
    private static final Pattern SIZE = Pattern.compile("(?i)\\d{1,9}([KMGT]B?)?");
    private static final Pattern ZERO = Pattern.compile("0+\\D*");

    /**
     * The script always states an amount. If a site has set no default, Slurm would give the job all of the node's
     * memory.
     */
    private static final int GIGABYTES_PER_GPU = 32;

    private static final int GIGABYTES_PER_CPU = 2;

    private Memory() {}

    static String onEachNode(Options options, JobSize size) {
        Optional<String> chosen = options.get("mem").map(value -> value.matching(SIZE, "a size such as 64G or 500M"));
        return options.template().usesGpus()
                ? withGpus(options, chosen, size.gpus())
                : withoutGpus(options, chosen, size.tasks() * size.cpusPerTask());
    }

    private static String withoutGpus(Options options, Optional<String> chosen, int cpus) {
        if (chosen.filter(ZERO.asMatchPredicate()).isPresent()) {
            options.warn("--mem 0 takes all of a node's memory, so no other job can use any CPUs that this one leaves");
        }
        return chosen.orElse(GIGABYTES_PER_CPU * cpus + "G");
    }

    private static String withGpus(Options options, Optional<String> chosen, int gpus) {
        if (chosen.isPresent() && !ZERO.matcher(chosen.get()).matches()) {
            options.warnIfMeantForMoreGpus("mem", gpus);
            return chosen.get();
        }
        if (gpus == options.gpusOnANode()) {
            return ALL;
        }
        if (options.given().containsKey("mem")) {
            options.warn("--mem 0 takes all of a node's memory, so no other job can use any GPUs that this one leaves");
            return ALL;
        }
        return GIGABYTES_PER_GPU * gpus + "G";
    }
}
