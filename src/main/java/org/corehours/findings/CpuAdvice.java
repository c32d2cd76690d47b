package org.corehours.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Gives advice about idle CPUs: fewer tasks for MPI jobs, and fewer CPUs for threaded jobs. If a job could be either,
 * the advice has no {@code #SBATCH} lines.
 */
final class CpuAdvice {
    private final List<Demand> jobs;
    private final MemoryAdvice memory;
    private final Demand first;
    private final long needed;

    private CpuAdvice(List<Demand> jobs, MemoryAdvice memory) {
        this.jobs = jobs;
        this.memory = memory;
        this.first = jobs.get(0);
        this.needed = Demand.most(jobs, Demand::neededCpus);
    }

    /** @param keepNodes whether other advice assumes that the jobs keep their number of nodes */
    static Fix of(List<Demand> jobs, MemoryAdvice memory, boolean keepNodes) {
        return new CpuAdvice(jobs, memory).fix(keepNodes);
    }

    private Fix fix(boolean keepNodes) {
        double held = (double) Demand.most(jobs, Demand::cpus);
        if (jobs.stream().allMatch(job -> job.cpus() <= job.threadsPerCore())) {
            return Fix.inWords(Fix.Advice.CPU_WAITED, needed, held);
        }
        if (jobs.stream().allMatch(job -> job.neededCpus() == job.cpus())) {
            return Fix.inWords(Fix.Advice.CPUS_IN_BURSTS, needed, held);
        }
        if (needed >= Demand.least(jobs, Demand::cpus)) {
            return Fix.inWords(Fix.Advice.CPUS_VARY, needed, held);
        }
        return withLines(keepNodes).orElse(Fix.inWords(Fix.Advice.CPUS_SPARE, needed, held));
    }

    private Optional<Fix> withLines(boolean keepNodes) {
        if (!Demand.agree(jobs, job -> List.of(job.nodes(), job.threadsPerCore()))
                || !jobs.stream().allMatch(Demand::isEven)) {
            return Optional.empty();
        }
        if (jobs.stream().allMatch(CpuAdvice::isOneTask)) {
            return fewerThreads(1);
        }
        if (jobs.stream().anyMatch(job -> job.tasks() <= 1 || job.tasks() > job.cpus())) {
            return Optional.empty();
        }
        if (jobs.stream().allMatch(CpuAdvice::hasOneCoreForEachTask)) {
            return Demand.agree(jobs, job -> job.cpus() / job.tasks()) ? fewerTasks(keepNodes) : Optional.empty();
        }
        return Demand.agree(jobs, Demand::tasks) && first.tasks() % first.nodes() == 0
                ? fewerThreads(first.tasks())
                : Optional.empty();
    }

    /** If the number of tasks is unknown, a job that kept at most one core busy counts as a serial program. */
    private static boolean isOneTask(Demand job) {
        return job.nodes() == 1 && (job.tasks() == 1 || (job.tasks() == 0 && job.neededCpus() <= job.threadsPerCore()));
    }

    private static boolean hasOneCoreForEachTask(Demand job) {
        return job.cpus() == job.tasks() || job.cpus() == job.tasks() * job.threadsPerCore();
    }

    private Optional<Fix> fewerThreads(long tasks) {
        long each = divideUp(needed, tasks * first.threadsPerCore()) * first.threadsPerCore();
        if (each * tasks >= Demand.least(jobs, Demand::cpus)) {
            return Optional.empty();
        }
        List<Fix.Line> lines = new ArrayList<>(layout(first.nodes(), tasks / first.nodes()));
        lines.add(Fix.Option.CPUS_PER_TASK.set(each));
        Fix.Advice advice = tasks == 1 ? Fix.Advice.FEWER_CPUS : Fix.Advice.FEWER_THREADS;
        long held = Demand.most(jobs, Demand::cpus) / tasks;
        return memory.keepingEnough(lines, jobs, job -> (double) (each * tasks) / (double) job.cpus(), 1)
                .map(all -> new Fix(advice, each, (double) held, all));
    }

    /** Puts the tasks on the fewest nodes that have room for them and for their memory. */
    private Optional<Fix> fewerTasks(boolean keepNodes) {
        long tasks = divideUp(needed, first.cpus() / first.tasks());
        long room = Math.max(1, Demand.least(jobs, Demand::tasks) / first.nodes());
        return LongStream.rangeClosed(keepNodes ? first.nodes() : divideUp(tasks, room), first.nodes())
                .mapToObj(nodes -> tasksOn(nodes, divideUp(tasks, nodes)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<Fix> tasksOn(long nodes, long onEach) {
        long tasks = nodes * onEach;
        if (tasks >= Demand.least(jobs, Demand::tasks)) {
            return Optional.empty();
        }
        double held = (double) Demand.most(jobs, Demand::tasks);
        return memory.keepingEnough(
                        layout(nodes, onEach),
                        jobs,
                        job -> (double) tasks / (double) job.tasks(),
                        (double) first.nodes() / (double) nodes)
                .map(all -> new Fix(Fix.Advice.FEWER_TASKS, tasks, held, all));
    }

    private static List<Fix.Line> layout(long nodes, long tasksOnEach) {
        Fix.Option tasks = nodes == 1 ? Fix.Option.TASKS : Fix.Option.TASKS_PER_NODE;
        return List.of(Fix.Option.NODES.set(nodes), tasks.set(tasksOnEach));
    }

    private static long divideUp(long amount, long by) {
        return (amount + by - 1) / by;
    }
}
