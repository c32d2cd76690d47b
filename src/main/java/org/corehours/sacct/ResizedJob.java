package org.corehours.sacct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;

/**
 * A job that changed its size, with all its runs. Slurm lists each step under one of the runs, although the step may
 * last through all of them.
 *
 * @param smallest the run on the fewest nodes; the job had those nodes throughout
 * @param ended whether the export has the job's last run, and that run has ended
 */
record ResizedJob(long start, long finish, double heldCpuSeconds, Run smallest, boolean ended) {

    /** Gives each run of a resized job the steps of them all. The records are all those of one job id. */
    static void share(List<JobRecord> records, Consumer<JobRecord> each) {
        List<JobRecord> chain = new ArrayList<>();
        records.sort(Comparator.<JobRecord>comparingLong(job -> job.run().finish())
                .thenComparingLong(job -> job.run().begin())
                .thenComparingLong(JobRecord::submit));
        for (JobRecord record : records) {
            chain.add(record);
            // After a run that did not end in a resize, the same id is a requeued job, which has its own steps.
            if (record.run().endState() != EndState.RESIZED) {
                deliver(chain, each);
                chain.clear();
            }
        }
        deliver(chain, each);
    }

    private static void deliver(List<JobRecord> chain, Consumer<JobRecord> each) {
        List<Run> runs = chain.stream().map(JobRecord::run).toList();
        if (runs.stream().noneMatch(run -> run.endState() == EndState.RESIZED)) {
            chain.forEach(each);
            return;
        }
        Run last = runs.get(runs.size() - 1);
        ResizedJob whole = new ResizedJob(
                runs.get(0).start(),
                last.finish(),
                runs.stream().mapToDouble(ResizedJob::heldCpuSeconds).sum(),
                Collections.min(runs, Comparator.comparingLong(Run::nodes)),
                last.endState() != EndState.RESIZED && last.endState() != EndState.RUNNING);
        List<JobStep> steps = JobRecord.eachOnce(chain.stream().flatMap(job -> job.steps().stream()));
        long totalCpu = chain.stream()
                .mapToLong(job -> Math.max(0, job.totalCpuMillis()))
                .sum();
        chain.forEach(job -> each.accept(job.partOf(whole, steps, totalCpu)));
    }

    /** A later run can repeat the first one's Start, and its Elapsed then counts from there. */
    private static double heldCpuSeconds(Run run) {
        return (double) run.cpus() * (double) Math.max(0, run.elapsed() - (run.begin() - run.start()));
    }
}
