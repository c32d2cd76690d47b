package org.corehours.billing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.ledger.Member;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Run;

/** The runs of one job or array: its tasks, and its runs before and after a requeue or a resize. */
record SlurmJob(List<Run> runs) {
    /** Slurm gives a job a new Submit at the moment at which it requeues it. */
    private static final long SECONDS_TO_REQUEUE = 3600;

    /** Where Submit cannot tell, a run that begins so long after the job's last one belongs to a new job with the same id. */
    private static final long SECONDS_TO_REUSE = Duration.ofDays(31).toSeconds();

    /** Divides the runs that have one id among the jobs that had it. */
    static List<SlurmJob> separate(Collection<Run> runs, ClusterRules names) {
        return runs.stream()
                .sorted(Comparator.comparingLong(SlurmJob::submitOf)
                        .thenComparingLong(Run::begin)
                        .thenComparing(Run::id))
                .collect(Collectors.groupingBy(
                        run -> Member.of(run.key().in(names)), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(own -> inTurn(own).stream())
                .toList();
    }

    private static List<SlurmJob> inTurn(List<Run> runs) {
        List<SlurmJob> jobs = new ArrayList<>();
        Set<String> tasks = new HashSet<>();
        long end = 0;
        for (Run run : runs) {
            boolean mayFollow = run.submit() < 0 || !tasks.contains(run.id());
            if (jobs.isEmpty() || submitOf(run) > end + (mayFollow ? SECONDS_TO_REUSE : SECONDS_TO_REQUEUE)) {
                jobs.add(new SlurmJob(new ArrayList<>()));
                tasks.clear();
            }
            jobs.get(jobs.size() - 1).runs.add(run);
            tasks.add(run.id());
            end = Math.max(end, run.finish());
        }
        return jobs;
    }

    static long submitOf(Run run) {
        return run.submit() >= 0 ? run.submit() : run.begin();
    }

    List<Run> runsOf(String id) {
        return runs.stream().filter(run -> Refund.means(id, run.id())).toList();
    }
}
