package org.corehours.usage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The sums over some runs. Only this package can add to them. */
public final class Totals {
    private final Efficiency cpu = new Efficiency();
    private final Efficiency gpu = new Efficiency();
    private final Efficiency memory = new Efficiency();
    private long jobs;
    private long cpuSeconds;
    private long gpuSeconds;
    private long measuredCpuSeconds;
    private long measuredGpuSeconds;

    Totals() {}

    public static Totals of(Collection<UsageRow> rows) {
        Totals sum = new Totals();
        rows.forEach(row -> sum.add(row.totals()));
        return sum;
    }

    void add(Run.Part part, @Nullable Measurement measured) {
        jobs++;
        cpuSeconds = Math.addExact(cpuSeconds, part.cpuSeconds());
        gpuSeconds = Math.addExact(gpuSeconds, part.gpuSeconds());
        if (measured != null) {
            cpu.add(measured.cpu(), part.share());
            gpu.add(measured.gpu(), part.share());
            memory.add(measured.memory().capped(), part.share());
            measuredCpuSeconds += measured.cpu().isMeasured() ? part.cpuSeconds() : 0;
            measuredGpuSeconds += measured.gpu().isMeasured() ? part.gpuSeconds() : 0;
        }
    }

    void add(Totals other) {
        jobs += other.jobs;
        cpuSeconds = Math.addExact(cpuSeconds, other.cpuSeconds);
        gpuSeconds = Math.addExact(gpuSeconds, other.gpuSeconds);
        measuredCpuSeconds += other.measuredCpuSeconds;
        measuredGpuSeconds += other.measuredGpuSeconds;
        cpu.add(other.cpu);
        gpu.add(other.gpu);
        memory.add(other.memory);
    }

    public long jobs() {
        return jobs;
    }

    public long cpuSeconds() {
        return cpuSeconds;
    }

    public long gpuSeconds() {
        return gpuSeconds;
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

    /** The percentage of the CPU time that the CPU efficiency covers. */
    public int cpuMeasured() {
        return cpuSeconds == 0 ? 0 : Rounding.percent((double) measuredCpuSeconds, (double) cpuSeconds);
    }

    public int gpuMeasured() {
        return gpuSeconds == 0 ? 0 : Rounding.percent((double) measuredGpuSeconds, (double) gpuSeconds);
    }

    void write(DataOutput out) throws IOException {
        for (long sum : new long[] {jobs, cpuSeconds, gpuSeconds, measuredCpuSeconds, measuredGpuSeconds}) {
            out.writeLong(sum);
        }
        cpu.write(out);
        gpu.write(out);
        memory.write(out);
    }

    void read(DataInput in) throws IOException {
        jobs = in.readLong();
        cpuSeconds = in.readLong();
        gpuSeconds = in.readLong();
        measuredCpuSeconds = in.readLong();
        measuredGpuSeconds = in.readLong();
        cpu.read(in);
        gpu.read(in);
        memory.read(in);
    }
}
