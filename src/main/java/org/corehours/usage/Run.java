package org.corehours.usage;

import java.util.Map;
import java.util.TreeMap;

/**
 * One job record that ran. Times are epoch seconds.
 *
 * @param slurmCluster the cluster as Slurm's commands know it, before any alias; empty if the export lacks it
 * @param begin the later of Start and Submit, because the second record of a resized job keeps the first one's Start
 * @param elapsed the seconds that the run lasted, without any time suspended
 * @param gpuModels the count of each model; the counts add up to {@code gpus}, and the empty name means no stated model
 * @param billing the billing value; it is negative if the record has none
 * @param waited the seconds from Eligible to Start; it is negative if the wait is not known
 * @param runaway whether the job is still running more than a day past its time limit
 * @param state the State as the export has it, such as {@code CANCELLED by 1042}; empty if the export has none
 * @param limit the time limit in seconds; it is 0 or less if no limit is recorded
 * @param submit the submit time, which a requeue or a resize renews; it is negative if the export lacks it
 * @param qos the QOS in lower case; it is empty if the export lacks it
 * @param name the job's name, which its owner chose freely; it is empty if the export lacks it
 */
public record Run(
        UsageKey key,
        String slurmCluster,
        String id,
        EndState endState,
        long start,
        long begin,
        long finish,
        long elapsed,
        long cpus,
        long gpus,
        long nodes,
        Map<String, Long> gpuModels,
        long billing,
        long waited,
        boolean runaway,
        String state,
        long limit,
        long submit,
        SharedGpus sharedGpus,
        String qos,
        Placement placement,
        String name) {

    /** Shorter runs are mostly start-up, and have too few samples to be judged. */
    public static final int SHORTEST_MEASURED = 360;

    public boolean touches(long from, long to) {
        return finish == start ? from <= start && start < to : overlap(from, to) > 0;
    }

    /** The moment at which a run with these times reached its time limit. */
    public static long endOfLimit(long start, long finish, long elapsed, long limit) {
        return start + Rounding.divide(limit * (finish - start), elapsed);
    }

    /** A runaway has most likely ended long ago, so it counts only up to its time limit. */
    private long countedUntil() {
        return runaway ? endOfLimit(start, finish, elapsed, limit) : finish;
    }

    /**
     * The part of this run that lies in {@code [from, to)}.
     *
     * <p>sacct does not say when a run was suspended, so the suspended time is spread evenly over the run.
     */
    public Part partIn(long from, long to) {
        long overlap = overlap(from, to);
        if (overlap == 0) {
            return new Part(Amounts.ZERO, 0);
        }
        long partStart = Math.max(begin, from);
        long active = elapsedBy(partStart + overlap) - elapsedBy(partStart);
        return new Part(
                Amounts.of(measure -> measure.seconds(this, overlap, active)),
                (double) overlap / (double) (finish - start));
    }

    Part whole() {
        long seconds = runaway ? limit : elapsed;
        return new Part(
                Amounts.of(measure -> measure.seconds(this, seconds, seconds)),
                runaway ? (double) limit / (double) elapsed : 1);
    }

    long overlap(long from, long to) {
        return Math.max(0, Math.min(countedUntil(), to) - Math.max(begin, from));
    }

    /** The running total is rounded, and not each part, so that consecutive periods add up exactly. */
    private long elapsedBy(long time) {
        long span = finish - start;
        return span == elapsed ? time - start : Rounding.divide(elapsed * (time - start), span);
    }

    /** What a run held during some stretch of time, and that stretch's share of the run. */
    public record Part(Amounts amounts, double share) {}

    /** The GPU-seconds of each model in a part of this run. */
    public Map<String, Long> gpuSecondsByModel(Part part) {
        Map<String, Long> seconds = new TreeMap<>();
        if (part.amounts().gpu() > 0) {
            gpuModels.forEach(
                    (model, count) -> seconds.put(model, part.amounts().gpu() / gpus * count));
        }
        return seconds;
    }
}
