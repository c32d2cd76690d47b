package org.corehours.scripts;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Chooses a job's {@code --mem}. A job that holds all of a node's memory keeps other jobs from using the node's
 * remaining GPUs.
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

    private Memory() {}

    static String onEachNode(Options options, int gpus) {
        Optional<String> chosen = options.get("mem").map(value -> value.matching(SIZE, "a size such as 64G or 500M"));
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
