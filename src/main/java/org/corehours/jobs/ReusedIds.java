package org.corehours.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.corehours.usage.NetId;

/** Tells apart the jobs or arrays that have had the same id. Ids repeat between clusters, and over time. */
final class ReusedIds {
    /** A task can still be requeued for a short time after it ended, and that gives it a new submit time. */
    private static final long SECONDS_TO_REQUEUE = 3600;

    /** The id of an array stands for all of its tasks. */
    record Job(String cluster, NetId owner, String id) {}

    private static final class Latest<T> {
        final List<T> runs = new ArrayList<>();
        long finish;
    }

    private ReusedIds() {}

    /**
     * Returns the runs of each job, for runs in the order of their submission. Slurm reuses an id only after every task with that id
     * has ended, so a later submission is another job.
     */
    static <T> List<List<T>> separate(
            List<T> runs, Function<T, Job> job, ToLongFunction<T> submit, ToLongFunction<T> finish) {
        List<List<T>> jobs = new ArrayList<>();
        Map<Job, Latest<T>> latest = new HashMap<>();
        for (T run : runs) {
            Latest<T> own = latest.get(job.apply(run));
            if (own == null || submit.applyAsLong(run) - SECONDS_TO_REQUEUE > own.finish) {
                own = new Latest<>();
                latest.put(job.apply(run), own);
                jobs.add(own.runs);
            }
            own.runs.add(run);
            own.finish = Math.max(own.finish, finish.applyAsLong(run));
        }
        return jobs;
    }
}
