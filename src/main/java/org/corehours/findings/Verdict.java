package org.corehours.findings;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.corehours.findings.Finding.Kind;
import org.corehours.findings.Finding.LatestMonth;
import org.corehours.usage.Efficiency;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/**
 * Judges one person's waste.
 *
 * @param months the factor by which the thresholds' monthly amounts are multiplied
 */
record Verdict(NetId netid, Waste waste, Thresholds thresholds, Period period, double months) {
    /** In a shorter period, the last month is too large a part of the period to be compared with it. */
    private static final double MONTHS_TO_COMPARE = 1.5;

    Stream<Finding> findings() {
        MemoryAdvice memory = waste.memory();
        Optional<Finding> unused = idle(Kind.UNUSED_MEMORY, thresholds.memory(), memory::forUnused);
        // A --mem line applies to each node, so its amount would not be enough on fewer nodes.
        boolean keepNodes = unused.isPresent();
        return Stream.of(
                        idle(Kind.IDLE_GPUS, thresholds.gpus(), jobs -> GpuAdvice.of(jobs, memory)),
                        idle(Kind.IDLE_CPUS, thresholds.cpus(), jobs -> CpuAdvice.of(jobs, memory, keepNodes)),
                        unused,
                        ended(
                                Kind.FAILED_CPU_HOURS,
                                Kind.FAILED_GPU_HOURS,
                                thresholds.failed(),
                                jobs -> Fix.inWords(Fix.Advice.DEBUG)),
                        timeouts())
                .flatMap(Optional::stream);
    }

    private Optional<Finding> idle(Kind kind, Thresholds.Idle threshold, Function<List<Demand>, Fix> fix) {
        return threshold.enabled()
                ? judge(kind, use -> use.ratio() < threshold.below(), threshold.hours(), fix)
                : Optional.empty();
    }

    /** Jobs that reached their time limit and jobs that were stopped before it need different advice. */
    private Optional<Finding> timeouts() {
        return Stream.of(
                        ended(
                                Kind.TIMEOUT_CPU_HOURS,
                                Kind.TIMEOUT_GPU_HOURS,
                                thresholds.timeouts(),
                                jobs -> Fix.inWords(Fix.Advice.TIMEOUTS)),
                        ended(
                                Kind.STOPPED_CPU_HOURS,
                                Kind.STOPPED_GPU_HOURS,
                                thresholds.timeouts(),
                                Verdict::stoppedEarly))
                .flatMap(Optional::stream)
                .min(Finding.LARGEST_FIRST);
    }

    private static Fix stoppedEarly(List<Demand> jobs) {
        return Fix.inWords(Fix.Advice.STOPPED_EARLY, Demand.most(jobs, job -> percentUp(job.stoppedAt())), 0);
    }

    /** An upper bound is rounded up. The small factor keeps a floating-point error from adding one percent. */
    static int percentUp(double ratio) {
        return (int) Math.ceil(100 * ratio * (1 - 1e-9));
    }

    private Optional<Finding> ended(
            Kind cpus, Kind gpus, Thresholds.Failed threshold, Function<List<Demand>, Fix> fix) {
        if (!threshold.enabled()) {
            return Optional.empty();
        }
        Predicate<Efficiency> isBad = use -> use.unused() > 0 && use.unusedRatio() >= threshold.above();
        return Stream.of(judge(cpus, isBad, threshold.cpuHours(), fix), judge(gpus, isBad, threshold.gpuHours(), fix))
                .flatMap(Optional::stream)
                .min(Finding.LARGEST_FIRST);
    }

    private Optional<Finding> judge(
            Kind kind, Predicate<Efficiency> isBad, double hoursEachMonth, Function<List<Demand>, Fix> fix) {
        Evidence evidence = waste.of(kind);
        List<WorstJob> jobs = evidence.worst.list();
        if (jobs.isEmpty()
                || evidence.use.unused() <= 0
                || !isBad.test(evidence.use)
                || evidence.lostHours() < hoursEachMonth * months) {
            return Optional.empty();
        }
        Finding.Progress progress = progress(kind, isBad);
        return Optional.of(new Finding(
                kind,
                netid,
                percent(kind, evidence.use),
                evidence.isFromPeaks(),
                evidence.lostHours(),
                evidence.lostHours() / (24 * (double) ChronoUnit.DAYS.between(period.first(), period.dayAfter())),
                evidence.measuredPercent(),
                jobs,
                progress.latestMonth() == LatestMonth.FINE
                        ? Fix.inWords(Fix.Advice.NONE)
                        : fix.apply(jobs.stream().map(WorstJob::demand).toList()),
                progress,
                Optional.empty()));
    }

    private Finding.Progress progress(Kind kind, Predicate<Efficiency> isBad) {
        Evidence evidence = waste.of(kind);
        if (period.months() < MONTHS_TO_COMPARE) {
            return new Finding.Progress(LatestMonth.NO_BETTER, 0, false);
        }
        boolean modest = kind == Kind.UNUSED_MEMORY && !evidence.latestUse.isMeasured();
        Efficiency latest = modest ? waste.latestModestMemory() : evidence.latestUse;
        if (evidence.canJudgeLatestMonth()
                && latest.isMeasured()
                && (modest ? latest.ratio() > evidence.use.ratio() : !isBad.test(latest))) {
            return new Finding.Progress(LatestMonth.FINE, percent(kind, latest), false);
        }
        return new Finding.Progress(
                evidence.ranInLatestMonth() ? LatestMonth.NO_BETTER : LatestMonth.NO_SUCH_JOBS, 0, false);
    }

    private int percent(Kind kind, Efficiency use) {
        if (waste.of(kind).isFromPeaks()) {
            return percentUp(use.ratio());
        }
        int percent = use.percent().orElseThrow();
        return kind.isFailure() || kind.isTimeout() ? 100 - percent : percent;
    }
}
