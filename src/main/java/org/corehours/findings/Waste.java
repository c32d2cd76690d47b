package org.corehours.findings;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.corehours.findings.Finding.Kind;
import org.corehours.findings.GpuRecords.Place;
import org.corehours.usage.Amounts;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Efficiency;
import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/** The evidence for one person's findings: for each kind, how many hours were lost and by which jobs. */
final class Waste {
    private final Map<Kind, Evidence> evidence = new EnumMap<>(Kind.class);

    /**
     * The evidence in these two maps counts only if {@link GpuRecords} shows that Slurm records the GPUs of its place.
     */
    private final Map<Place, Evidence> gpuPeaks = new HashMap<>();

    private final Map<Place, Evidence> cpusInGpuPartitions = new HashMap<>();

    /**
     * The memory use of the last month's runs that asked for no extra memory. The runs of someone who has followed the
     * advice are counted here.
     */
    private final Efficiency latestModestMemory = new Efficiency();

    /**
     * The CPU time and the GPU time of all runs, as if none had ended badly. The evidence for each kind of bad ending
     * holds only the lost time until {@link #settle} adds these, so that a run that ended well adds to one sum.
     */
    private final Evidence allCpuTime = new Evidence();

    private final Evidence allGpuTime = new Evidence();

    private double highestPeak;
    private double highestKill;

    /** One run, with the site's settings for judging it. {@code threadsPerCore} is 1 unless {@code threadsAreKnown}. */
    record Sample(
            CountedRun counted,
            Thresholds thresholds,
            int threadsPerCore,
            boolean threadsAreKnown,
            boolean inGpuPartition) {
        /** A run in this range would have kept its cores at least 80% busy, if each of them counts as two CPUs. */
        private static final double LEAST_OF_BUSY_CORES = 0.4;

        private static final double MOST_OF_BUSY_CORES = Measurement.TOLERANCE / 2;

        boolean mayBeBusyCores(Measurement.Use cpus) {
            double busy = cpus.used() / cpus.held();
            return !threadsAreKnown
                    && counted.run().cpus() % 2 == 0
                    && busy >= LEAST_OF_BUSY_CORES
                    && busy <= MOST_OF_BUSY_CORES;
        }
    }

    /** The kinds of finding about runs that ended badly, for one resource. */
    private record Endings(Kind failed, Kind timedOut, Kind stopped) {

        static final Endings OF_CPUS =
                new Endings(Kind.FAILED_CPU_HOURS, Kind.TIMEOUT_CPU_HOURS, Kind.STOPPED_CPU_HOURS);
        static final Endings OF_GPUS =
                new Endings(Kind.FAILED_GPU_HOURS, Kind.TIMEOUT_GPU_HOURS, Kind.STOPPED_GPU_HOURS);

        /** The run must have failed or timed out. */
        Kind kindOf(CountedRun counted) {
            if (counted.run().endState().isOwnFailure()) {
                return failed;
            }
            return counted.footprint().stoppedAt() > 0 ? stopped : timedOut;
        }

        List<Kind> all() {
            return List.of(failed, timedOut, stopped);
        }
    }

    void add(Sample sample) {
        Amounts held = sample.counted.part().amounts();
        addOutcome(sample, allCpuTime, Endings.OF_CPUS, held.cpu());
        addOutcome(sample, allGpuTime, Endings.OF_GPUS, held.gpu());
        if (sample.counted.run().gpus() > 0) {
            addGpus(sample, held.gpu());
        } else if (!sample.counted.run().sharedGpus().any()) {
            addCpus(sample, held.cpu());
        }
        addMemory(sample);
    }

    private void addOutcome(Sample sample, Evidence all, Endings endings, long seconds) {
        if (seconds == 0) {
            return;
        }
        CountedRun counted = sample.counted;
        EndState end = counted.run().endState();
        all.addHeld(counted, seconds);
        if (end != EndState.UNKNOWN) {
            all.addMeasured(counted, seconds);
            all.add(counted, new Measurement.Use((double) seconds, (double) seconds), 1);
        }
        if (end.isOwnFailure() || end == EndState.TIMEOUT) {
            Evidence lost = of(endings.kindOf(counted));
            lost.add(counted, new Measurement.Use((double) -seconds, 0), 1);
            lost.worst.offer(counted, (double) seconds, sample.threadsPerCore);
        }
    }

    private void addGpus(Sample sample, long seconds) {
        CountedRun counted = sample.counted;
        Run run = counted.run();
        Measurement measured = counted.measurement();
        double ceiling = counted.footprint().gpuCeiling();
        Evidence found = of(Kind.IDLE_GPUS);
        found.addHeld(counted, seconds);
        if (measured != null && measured.gpu().isMeasured()) {
            found.addMeasured(
                    counted, seconds * Math.min(run.gpus(), measured.gpuCounts().seen()) / run.gpus());
            addUse(sample, found, measured.gpu(), sample.thresholds.gpus());
        } else if (ceiling >= 0 && run.gpuModels().size() == 1) {
            double held = (double) run.gpus() * (double) run.elapsed();
            Evidence peaks = at(gpuPeaks, Place.ofModel(run));
            peaks.addMeasured(counted, seconds);
            addUse(sample, peaks, new Measurement.Use(ceiling * held, held), sample.thresholds.gpus());
        }
    }

    private void addCpus(Sample sample, long seconds) {
        CountedRun counted = sample.counted;
        Measurement measured = counted.measurement();
        Evidence found = sample.inGpuPartition ? at(cpusInGpuPartitions, Place.of(counted.run())) : of(Kind.IDLE_CPUS);
        found.addHeld(counted, seconds);
        if (measured != null && measured.cpu().isMeasured() && !sample.mayBeBusyCores(measured.cpu())) {
            // A core that runs one of its two threads is not half idle.
            Measurement.Use cores =
                    new Measurement.Use(measured.cpu().used(), measured.cpu().held() / sample.threadsPerCore).capped();
            found.addMeasured(counted, seconds);
            addUse(sample, found, cores, sample.thresholds.cpus());
        }
    }

    private void addMemory(Sample sample) {
        CountedRun counted = sample.counted;
        Run run = counted.run();
        Footprint footprint = counted.footprint();
        double peak = Demand.neededNodeBytes(footprint);
        highestPeak = Math.max(highestPeak, peak);
        highestKill = Math.max(highestKill, footprint.killedForMemory() ? peak : 0);
        double heldGb = footprint.heldNodeBytes() * (double) run.nodes() / MemoryAdvice.GIB;
        long seconds =
                Math.round(heldGb * (double) run.elapsed() * counted.part().share());
        Evidence found = of(Kind.UNUSED_MEMORY);
        found.addHeld(counted, seconds);
        Measurement measured = counted.measurement();
        if (measured == null || !measured.memory().isMeasured()) {
            return;
        }
        found.addMeasured(counted, seconds);
        // A kill for memory shows that more was in use than the samples saw.
        double used = Math.max(measured.memory().used(), peak * (double) run.elapsed());
        Measurement.Use inGb =
                new Measurement.Use(used / MemoryAdvice.GIB, measured.memory().held() / MemoryAdvice.GIB).capped();
        if (heldGb > sample.thresholds.freeGbPerCpu() * (double) run.cpus()) {
            addUse(sample, found, inGb, sample.thresholds.memory());
        } else {
            latestModestMemory.add(inGb, counted.part().share() * counted.inLatestMonth());
        }
    }

    private static void addUse(Sample sample, Evidence found, Measurement.Use use, Thresholds.Idle threshold) {
        double share = sample.counted.part().share();
        found.add(sample.counted, use, share);
        if (use.used() < threshold.below() * use.held()) {
            found.worst.offer(sample.counted, (use.held() - use.used()) * share, sample.threadsPerCore);
        }
    }

    /** Adds up the parts. Evidence that depends on {@link GpuRecords} is now either counted or dropped. */
    static Waste settle(List<Waste> parts, GpuRecords gpus) {
        Waste sum = new Waste();
        for (Waste part : parts) {
            sum.highestPeak = Math.max(sum.highestPeak, part.highestPeak);
            sum.highestKill = Math.max(sum.highestKill, part.highestKill);
            sum.latestModestMemory.add(part.latestModestMemory);
            part.evidence.forEach((kind, more) -> sum.of(kind).add(more));
            Endings.OF_CPUS.all().forEach(kind -> sum.of(kind).add(part.allCpuTime));
            Endings.OF_GPUS.all().forEach(kind -> sum.of(kind).add(part.allGpuTime));
            part.gpuPeaks.forEach((model, more) -> {
                if (gpus.reports(model)) {
                    sum.of(Kind.IDLE_GPUS).addPeaks(more);
                }
            });
            part.cpusInGpuPartitions.forEach((partition, more) -> {
                if (gpus.hasGpus(partition)) {
                    sum.of(Kind.IDLE_CPUS).add(more);
                }
            });
        }
        return sum;
    }

    Evidence of(Kind kind) {
        return at(evidence, kind);
    }

    private static <K> Evidence at(Map<K, Evidence> all, K key) {
        return all.computeIfAbsent(key, absent -> new Evidence());
    }

    MemoryAdvice memory() {
        return new MemoryAdvice(highestPeak, highestKill);
    }

    Efficiency latestModestMemory() {
        return latestModestMemory;
    }
}
