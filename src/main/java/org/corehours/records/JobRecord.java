package org.corehours.records;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.corehours.records.jobstats.Jobstats;
import org.corehours.records.store.CellStream;
import org.corehours.records.store.RunCells;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunSet;
import org.corehours.records.store.SameRun;
import org.corehours.records.store.StepSummary;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Run;
import org.jspecify.annotations.Nullable;

/**
 * A run as an export has it, with its steps. The steps are added up only after all copies of the run have met, because each
 * slice of an export has only the steps that overlap it.
 *
 * @param totalCpuMillis the job record's own figure, which sacct sums from the steps
 * @param undecodable whether its Jobstats payload could not be decoded
 * @param copies how many records of the export this stands for
 * @param resized the whole job, if this run is a part of a resized job; the steps and CPU time are then the whole job's
 */
public record JobRecord(
        RunRecord run,
        long totalCpuMillis,
        List<JobStep> steps,
        boolean undecodable,
        int copies,
        @Nullable ResizedJob resized) {

    private static final ClusterRules SLURMS_NAMES = new ClusterRules(Map.of());

    /** The same record with the figures of its AdminComment, if that holds a Jobstats payload. */
    JobRecord withJobstats(String comment, Jobstats decoder) {
        try {
            return decoder.measure(comment, run.times().elapsed())
                    .map(summary -> new JobRecord(run.with(summary), totalCpuMillis, steps, false, copies, resized))
                    .orElse(this);
        } catch (Jobstats.Undecodable e) {
            return new JobRecord(run, totalCpuMillis, steps, true, copies, resized);
        }
    }

    JobRecord partOf(ResizedJob whole, List<JobStep> allSteps, long allCpuMillis) {
        return new JobRecord(run, allCpuMillis, allSteps, undecodable, copies, whole);
    }

    /** Merges the copies of each run, and gives each run of a resized job the steps of them all. */
    public static List<JobRecord> eachRunOnce(List<JobRecord> copies, SameRun sameRun) {
        RunSet<JobRecord> runs = new RunSet<>(sameRun, JobRecord::run, copies.size());
        copies.forEach(copy -> runs.add(copy, JobRecord::updatedBy));
        return ResizedJob.shareSteps(runs.items(), sameRun.clusters());
    }

    JobRecord updatedBy(JobRecord later) {
        RunRecord merged = run.updatedBy(later.run);
        return new JobRecord(
                merged,
                Math.max(totalCpuMillis, later.totalCpuMillis),
                eachStepOnce(Stream.concat(steps.stream(), later.steps.stream())),
                merged.jobstats() == null && (undecodable || later.undecodable),
                copies + later.copies,
                null);
    }

    static List<JobStep> eachStepOnce(Stream<JobStep> copies) {
        Map<String, JobStep> merged = new TreeMap<>();
        copies.forEach(step -> merged.merge(step.id(), step, BinaryOperator.maxBy(JobStep.COMPLETENESS)));
        return List.copyOf(merged.values());
    }

    /** The run, with what its steps add up to. */
    public RunRecord summarised(StepWindow window) {
        boolean fetched = window.isAllTime() && (resized == null ? run.times().hasEnded() : resized.ended());
        if (steps.isEmpty() && totalCpuMillis <= 0 && resized == null) {
            return fetched ? run.with(StepSummary.NONE_IN_SLURM) : run;
        }
        return run.with(new StepReduction(this, asRun(), window).summary(fetched));
    }

    Run asRun() {
        return run.toRun(SLURMS_NAMES);
    }

    /** Writes a record as the parser gave it. The job's name is left out unless it is wanted. */
    public void writeTo(CellStream.Sink out, boolean withName) {
        out.text(withName ? run.names().jobName() : "");
        RunCells.write(run, out);
        out.whole(totalCpuMillis);
        out.whole(steps.size());
        steps.forEach(step -> step.writeTo(out));
        out.flag(undecodable);
    }

    /** The reverse of {@link #writeTo}. {@code runs} reads from the same source. */
    public static JobRecord readFrom(CellStream.Source in, RunCells runs) {
        RunRecord run = runs.read(in.text());
        long totalCpuMillis = in.whole();
        int count = (int) in.whole();
        List<JobStep> steps = count == 0 ? List.of() : new ArrayList<>(count);
        for (int step = 0; step < count; step++) {
            steps.add(JobStep.readFrom(in));
        }
        return new JobRecord(run, totalCpuMillis, steps, in.flag(), 1, null);
    }
}
