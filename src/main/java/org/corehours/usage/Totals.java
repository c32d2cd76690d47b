package org.corehours.usage;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sums over some runs. Code that gets the totals of a usage row must only read them, because rows are shared. */
public final class Totals {
    private final Efficiency cpu = new Efficiency();
    private final Efficiency gpu = new Efficiency();
    private final Efficiency memory = new Efficiency();
    private long jobs;
    private final Amounts.Sums amounts = new Amounts.Sums(1);
    private long measuredCpuSeconds;
    private long measuredGpuSeconds;

    public static Totals of(Collection<UsageRow> rows) {
        Totals sum = new Totals();
        rows.forEach(row -> sum.add(row.totals(), row.totals().jobs));
        return sum;
    }

    public void add(CountedRun run) {
        add(run.part(), run.measurement());
    }

    void add(Run.Part part, @Nullable Measurement measured) {
        jobs++;
        amounts.add(0, part.amounts());
        if (measured != null) {
            cpu.add(measured.cpu(), part.share());
            gpu.add(measured.gpu(), part.share());
            memory.add(measured.memory().capped(), part.share());
            measuredCpuSeconds += measured.cpu().isMeasured() ? part.amounts().cpu() : 0;
            measuredGpuSeconds += measured.gpu().isMeasured() ? part.amounts().gpu() : 0;
        }
    }

    void add(Amounts more) {
        amounts.add(0, more);
    }

    /** Totals that have only amounts, as the history has no efficiency and no count of jobs that can be added up. */
    public static Totals of(Amounts recorded) {
        Totals totals = new Totals();
        totals.add(recorded);
        return totals;
    }

    /** Adds the other's sums, but only {@code moreJobs} of its runs, because the rest have been counted already. */
    void add(Totals other, long moreJobs) {
        jobs += moreJobs;
        amounts.add(0, other.amounts());
        measuredCpuSeconds += other.measuredCpuSeconds;
        measuredGpuSeconds += other.measuredGpuSeconds;
        cpu.add(other.cpu);
        gpu.add(other.gpu);
        memory.add(other.memory);
    }

    public long jobs() {
        return jobs;
    }

    public Amounts amounts() {
        return amounts.get(0);
    }

    public Efficiency cpu() {
        return cpu;
    }

    public Efficiency gpu() {
        return gpu;
    }

    public Efficiency memory() {
        return memory;
    }

    public long measuredCpuSeconds() {
        return measuredCpuSeconds;
    }

    public long measuredGpuSeconds() {
        return measuredGpuSeconds;
    }

    /** Returns the percentage of the CPU time that the CPU efficiency covers. */
    public int cpuMeasured() {
        return amounts().cpu() == 0
                ? 0
                : Rounding.percent(
                        (double) measuredCpuSeconds, (double) amounts().cpu());
    }

    public int gpuMeasured() {
        return amounts().gpu() == 0
                ? 0
                : Rounding.percent(
                        (double) measuredGpuSeconds, (double) amounts().gpu());
    }

    @Override
    public String toString() {
        return List.of(jobs, amounts(), cpu.percent(), gpu.percent(), memory.percent(), cpuMeasured(), gpuMeasured())
                .toString();
    }
}
