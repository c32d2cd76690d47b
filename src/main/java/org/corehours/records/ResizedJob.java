package org.corehours.records;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.usage.ClusterRules;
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

    private record Job(String cluster, String id) {}

    /** Gives each run of a resized job the steps of them all. The records keep their order. */
    static List<JobRecord> shareSteps(List<JobRecord> records, ClusterRules clusters) {
        Set<String> ids = records.stream()
                .filter(job -> job.run().isResized())
                .map(job -> job.run().names().id())
                .collect(Collectors.toSet());
        if (ids.isEmpty()) {
            return records;
        }
        Map<JobRecord, JobRecord> shared = new HashMap<>();
        records.stream()
                .filter(job -> ids.contains(job.run().names().id()))
                .collect(Collectors.groupingBy(
                        job -> new Job(
                                job.run().clusterIn(clusters), job.run().names().id()),
                        Collectors.toCollection(ArrayList::new)))
                .values()
                .forEach(ofOneId -> shareWithinChains(ofOneId, shared));
        return records.stream()
                .map(job -> ids.contains(job.run().names().id()) ? shared.getOrDefault(job, job) : job)
                .toList();
    }

    private static void shareWithinChains(List<JobRecord> records, Map<JobRecord, JobRecord> shared) {
        List<JobRecord> chain = new ArrayList<>();
        records.sort(Comparator.comparing(
                JobRecord::asRun,
                Comparator.comparingLong(Run::finish)
                        .thenComparingLong(Run::begin)
                        .thenComparingLong(Run::submit)));
        for (JobRecord record : records) {
            chain.add(record);
            // After a run that did not end in a resize, the same id is a requeued job, which has its own steps.
            if (!record.run().isResized()) {
                share(chain, shared);
                chain.clear();
            }
        }
        share(chain, shared);
    }

    private static void share(List<JobRecord> chain, Map<JobRecord, JobRecord> shared) {
        if (chain.stream().noneMatch(job -> job.run().isResized())) {
            return;
        }
        List<Run> runs = chain.stream().map(JobRecord::asRun).toList();
        Run last = runs.get(runs.size() - 1);
        ResizedJob whole = new ResizedJob(
                runs.get(0).start(),
                last.finish(),
                runs.stream().mapToDouble(ResizedJob::heldCpuSeconds).sum(),
                Collections.min(runs, Comparator.comparingLong(Run::nodes)),
                last.endState() != EndState.RESIZED && last.endState() != EndState.RUNNING);
        List<JobStep> steps = JobRecord.eachStepOnce(chain.stream().flatMap(job -> job.steps().stream()));
        long totalCpu = chain.stream()
                .mapToLong(job -> Math.max(0, job.totalCpuMillis()))
                .sum();
        chain.forEach(job -> shared.put(job, job.partOf(whole, steps, totalCpu)));
    }

    /** A later run can repeat the first one's Start, and its Elapsed then counts from there. */
    private static double heldCpuSeconds(Run run) {
        return (double) run.cpus() * (double) Math.max(0, run.elapsed() - (run.begin() - run.start()));
    }
}
