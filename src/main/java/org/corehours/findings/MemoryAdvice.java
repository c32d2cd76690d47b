package org.corehours.findings;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.corehours.usage.Footprint;

/**
 * Gives advice about {@code --mem}. One script starts many jobs, so a line must cover the highest peak of all the
 * person's runs, including those that wasted nothing.
 *
 * @param highestPeak the highest peak on one node, in bytes
 * @param highestKill the most memory that a run held on a node when it was killed for memory
 */
record MemoryAdvice(double highestPeak, double highestKill) {
    static final long GIB = 1 << 30;
    private static final long MIB = 1 << 20;

    Fix forUnused(List<Demand> jobs) {
        long enough = withHeadroom(highestPeak);
        double peakGb = highestPeak / GIB;
        if (enough >= leastHeld(jobs)) {
            return Fix.inWords(
                    highestKill == highestPeak ? Fix.Advice.MEMORY_RAN_OUT : Fix.Advice.MEMORY_VARIES,
                    enough / GIB,
                    peakGb);
        }
        return jobs.stream().anyMatch(job -> job.spread() == Footprint.Spread.UNKNOWN)
                ? Fix.inWords(Fix.Advice.MEMORY_SPARE, enough / GIB, peakGb)
                : new Fix(Fix.Advice.LESS_MEMORY, enough / GIB, peakGb, List.of(line(enough)));
    }

    /**
     * Adds a {@code --mem} line if the other lines could leave a job with too little memory. Scripts and Slurm's
     * defaults often set memory per CPU or per GPU, so fewer of those can also mean less memory.
     *
     * @param kept the share of a node's CPUs or GPUs that a job keeps with the new lines
     * @param crowding the factor by which the data on each node grows with the new lines
     * @return the lines, or nothing if no single amount suits all the jobs
     */
    Optional<List<Fix.Line>> keepingEnough(
            List<Fix.Line> lines, List<Demand> jobs, ToDoubleFunction<Demand> kept, double crowding) {
        if (jobs.stream().allMatch(job -> job.heldNodeBytes() == 0)) {
            return crowding == 1 ? Optional.of(lines) : Optional.empty();
        }
        double needed = crowding * (double) Demand.most(jobs, MemoryAdvice::needed);
        long wanted = withHeadroom(Math.max(needed, crowding * highestPeak));
        if (crowding == 1
                && jobs.stream().allMatch(job -> job.heldNodeBytes() * kept.applyAsDouble(job) >= (double) wanted)) {
            return Optional.of(lines);
        }
        long asked = Math.min(wanted, leastHeld(jobs) / MIB * MIB);
        return (double) asked < (crowding == 1 ? needed : (double) wanted) || asked == 0
                ? Optional.empty()
                : Optional.of(
                        Stream.concat(lines.stream(), Stream.of(line(asked))).toList());
    }

    /**
     * If memory was not measured, the job may have needed all of it. A peak above the request comes from shared pages
     * that were counted twice.
     */
    private static long needed(Demand job) {
        return (long)
                (job.neededNodeBytes() > 0
                        ? Math.min(job.neededNodeBytes(), job.heldNodeBytes())
                        : job.heldNodeBytes());
    }

    private static long leastHeld(List<Demand> jobs) {
        return Demand.least(jobs, job -> (long) job.heldNodeBytes());
    }

    /** Adds a fifth, and rounds up to whole GB. */
    private static long withHeadroom(double bytes) {
        return (long) (Math.max(1, Math.ceil(bytes * 6 / 5 / GIB)) * GIB);
    }

    private static Fix.Line line(long bytes) {
        return Fix.Option.MEMORY.set(bytes % GIB == 0 ? bytes / GIB + "G" : bytes / MIB + "M");
    }
}
