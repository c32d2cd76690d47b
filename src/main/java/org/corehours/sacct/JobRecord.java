package org.corehours.sacct;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.corehours.jobstats.Jobstats;
import org.corehours.sacct.text.Values;
import org.corehours.usage.EndState;
import org.corehours.usage.Measurement;
import org.corehours.usage.NetId;
import org.corehours.usage.Run;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a run, with all that it says about efficiency.
 *
 * @param submit the submit time, or {@link Values#ABSENT} if the export lacks it
 * @param memoryBytes the memory held on all nodes together
 * @param totalCpuMillis the job record's own figure, which sacct sums from the steps
 * @param nodesKnown false if the export has no node count, so that one node is assumed
 * @param resized the whole job, if this run is a part of a resized job; the steps and CPU time are then the whole job's
 */
record JobRecord(
        Run run,
        long submit,
        long memoryBytes,
        long totalCpuMillis,
        List<JobStep> steps,
        @Nullable Measurement jobstats,
        boolean undecodable,
        boolean nodesKnown,
        @Nullable ResizedJob resized) {

    /**
     * A finished record ranks above a record that is running or has no State. After that, the longer record ranks
     * higher. The other comparisons only make the result independent of the input's order.
     */
    private static final Comparator<JobRecord> COMPLETENESS = Comparator.<JobRecord, Boolean>comparing(
                    job -> job.run.endState() != EndState.RUNNING && job.run.endState() != EndState.UNKNOWN)
            .thenComparingLong(job -> job.run.elapsed())
            .thenComparing(job -> job.run.endState() != EndState.UNKNOWN)
            .thenComparingLong(job -> job.run.finish())
            .thenComparingLong(job -> job.run.gpus())
            .thenComparing(JobRecord::run, JobRecord::anyOrder);

    /** Two runs are equal even if they spell the NetID differently, so the spelling decides the order of equal runs. */
    private static int anyOrder(Run a, Run b) {
        return a.equals(b)
                ? NetId.ORDER.compare(a.key().netid(), b.key().netid())
                : a.toString().compareTo(b.toString());
    }

    /** The same record with the figures of its AdminComment, if that holds a Jobstats payload. */
    JobRecord withJobstats(String comment, Jobstats decoder) {
        try {
            return decoder.measure(comment, run.elapsed())
                    .map(summary -> with(summary, false))
                    .orElse(this);
        } catch (Jobstats.Undecodable e) {
            return with(null, true);
        }
    }

    private JobRecord with(@Nullable Measurement summary, boolean failedToDecode) {
        return new JobRecord(
                run, submit, memoryBytes, totalCpuMillis, steps, summary, failedToDecode, nodesKnown, resized);
    }

    JobRecord partOf(ResizedJob whole, List<JobStep> allSteps, long allCpuMillis) {
        return new JobRecord(
                run, submit, memoryBytes, allCpuMillis, allSteps, jobstats, undecodable, nodesKnown, whole);
    }

    static List<JobStep> eachOnce(Stream<JobStep> copies) {
        Map<String, JobStep> merged = new TreeMap<>();
        copies.forEach(step -> merged.merge(step.id(), step, BinaryOperator.maxBy(JobStep.COMPLETENESS)));
        return List.copyOf(merged.values());
    }

    /** Merges two copies of a run, because each slice of an export has only the steps that overlap the slice. */
    JobRecord merge(JobRecord other) {
        JobRecord best = COMPLETENESS.compare(this, other) >= 0 ? this : other;

        Measurement summary = Stream.of(this, other)
                .filter(copy -> copy.run.elapsed() == best.run.elapsed())
                .flatMap(copy -> Stream.ofNullable(copy.jobstats))
                .distinct()
                .reduce((a, b) -> a.toString().compareTo(b.toString()) > 0 ? a : b)
                .orElse(null);
        return new JobRecord(
                best.run,
                Math.max(submit, other.submit),
                Math.max(memoryBytes, other.memoryBytes),
                Math.max(totalCpuMillis, other.totalCpuMillis),
                eachOnce(Stream.concat(steps.stream(), other.steps.stream())),
                summary,
                summary == null && (undecodable || other.undecodable),
                best.nodesKnown,
                null);
    }
}
