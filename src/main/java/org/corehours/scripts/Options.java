package org.corehours.scripts;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The options for one template. An option on the command line takes precedence over the site's default. */
record Options(Template template, Map<String, String> given, Map<String, String> site, Consumer<String> warnings) {

    Optional<Value> get(String option) {
        return Optional.ofNullable(given.get(option))
                .map(typed -> new Value("--" + option, typed))
                .or(() -> Optional.ofNullable(site.get(option))
                        .filter(typed -> template.takesSiteDefault(option))
                        .map(typed -> new Value("sbatch." + option, typed)));
    }

    Optional<String> text(String option) {
        return get(option).map(Value::text);
    }

    /** Returns how many GPUs a node has, according to the site's default. */
    int gpusOnANode() {
        return Optional.ofNullable(site.get("gpus-per-node"))
                .map(typed -> new Value("sbatch.gpus-per-node", typed).count(JobSize.MOST_GPUS))
                .orElse(JobSize.USUAL_GPUS);
    }

    /**
     * Warns if a site's default is meant for a whole node, because that amount is not reduced for a job with fewer
     * GPUs.
     */
    void warnIfMeantForMoreGpus(String option, int gpus) {
        if (gpus < gpusOnANode() && site.containsKey(option) && !given.containsKey(option)) {
            warn("sbatch." + option + " goes with " + gpusOnANode() + " GPUs on a node, and this job takes " + gpus
                    + "; a smaller --" + option + " leaves more for other jobs");
        }
    }

    /** Refuses an option without which the job would not be the one that the user asked for. */
    void refuse(String option, String rightTemplate) {
        get(option).ifPresent(value -> {
            throw value.wrong("is for " + rightTemplate + ", not " + template.title);
        });
    }

    void warn(String warning) {
        warnings.accept(warning);
    }

    /**
     * Warns that an option has no effect, but only if it is on the command line. A site's default may be meant for
     * another template.
     */
    void passOver(String option, String why) {
        if (given.containsKey(option)) {
            warn("--" + option + " has no effect " + why);
        }
    }
}
