package org.corehours.scripts;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.corehours.platform.Failure;
import org.corehours.platform.Resources;
import org.corehours.platform.Shell;
import org.corehours.records.ExitMeanings;

/**
 * Writes a bash script that shows how some jobs ended, what they have in common, and whether a node caused their
 * failure.
 */
public final class DebugScript {
    /**
     * The id must not be 0, because sacct then lists every job. The script checks its own arguments in the same way.
     */
    private static final Pattern JOB_ID = Pattern.compile("([1-9]\\d{0,9})(?:[_+](0|[1-9]\\d{0,8}))?");

    /** A larger number would overflow in sacct, which would then show another job. */
    private static final long LARGEST_JOB_ID = 4_294_967_293L;

    private static final Pattern CLUSTER = Pattern.compile("\\w[\\w.-]*");

    private DebugScript() {}

    /** Whether this is a job, a task of an array or a component of a heterogeneous job. */
    public static boolean isJobId(String text) {
        Matcher id = JOB_ID.matcher(text);
        return id.matches() && Long.parseLong(id.group(1)) <= LARGEST_JOB_ID;
    }

    public static void checkJobId(String text) {
        if (!isJobId(text)) {
            throw Failure.badInput("\"" + text + "\" is not a job id such as 81663, 81663_4 or 81663+1");
        }
    }

    /** If no cluster is given, the script asks the cluster on which it is started. */
    public static String forJobs(List<String> jobIds, Optional<String> cluster) {
        if (jobIds.isEmpty()) {
            throw Failure.badInput("no job ids: give them as arguments or on standard input");
        }
        jobIds.forEach(DebugScript::checkJobId);
        cluster.ifPresent(DebugScript::checkCluster);
        return Resources.text("scripts/debug-jobs.sh")
                .replace("@CAUSES@\n", Resources.text("scripts/parts/debug-causes.sh"))
                .replace("@EXITS@\n", Resources.text("scripts/parts/debug-exits.sh"))
                .replace("@TWO_READINGS@", ExitMeanings.TWO_READINGS)
                .replace("@CODES@\n", meanings("code_means", ExitMeanings::ofCode))
                .replace("@SIGNALS@\n", meanings("signal_means", ExitMeanings::ofSignal))
                .replace("@JOBIDS@", String.join(" ", new LinkedHashSet<>(jobIds)))
                .replace("@CLUSTER@", cluster.orElse(""));
    }

    /** Writes a bash array that has the sentence for each number with a meaning. */
    private static String meanings(String array, LongFunction<String> sentence) {
        return LongStream.range(1, 2L * ExitMeanings.SIGNAL_BASE)
                .filter(number -> !sentence.apply(number).isEmpty())
                .mapToObj(number -> "    [" + number + "]=" + Shell.quote(sentence.apply(number)) + "\n")
                .collect(Collectors.joining("", array + "=(\n", ")\n"));
    }

    /** The name "all" is refused, because Slurm takes it to mean every cluster, and different clusters use the same job
     * ids.
     */
    public static boolean isCluster(String name) {
        return CLUSTER.matcher(name).matches() && !name.equalsIgnoreCase("all");
    }

    private static void checkCluster(String name) {
        if (!isCluster(name)) {
            throw Failure.badInput("--cluster must be the name of one cluster, not \"" + name + "\"");
        }
    }
}
