package org.corehours.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * Waste that is both a bad ratio and a large amount.
 *
 * @param percent the efficiency; for failed jobs and timeouts, their share of the hours
 * @param atMost whether the figures come from peaks; then {@code percent} is an upper bound and {@code lostHours} is a
 *     lower bound
 * @param lostHours the lost GPU-hours, CPU-hours or GB-hours, depending on the kind
 * @param lostAtOnce the lost hours divided by the hours of the period, in GPUs, CPUs or GB
 * @param measured the percentage of the person's hours of this kind that was measured
 * @param limit is present only for long limits; then {@code percent} is the share of the limit that the longest run
 *     used, {@code lostHours} is the CPU-hours of the completed runs, and {@code jobs} is empty
 */
public record Finding(
        Kind kind,
        NetId netid,
        int percent,
        boolean atMost,
        double lostHours,
        double lostAtOnce,
        int measured,
        List<WorstJob> jobs,
        Fix fix,
        Progress progress,
        Optional<Limit> limit) {

    /**
     * Unused memory often delays no other job, so it comes after other waste, whatever its amount. A long limit wastes nothing, and comes after that. Findings that
     * have improved come last.
     */
    static final Comparator<Finding> LARGEST_FIRST = Comparator.comparing(Finding::isImproved)
            .thenComparing(finding -> finding.kind == Kind.LONG_LIMITS)
            .thenComparing(finding -> finding.kind == Kind.UNUSED_MEMORY)
            .thenComparingDouble(finding -> -finding.lostHours * finding.kind.weight)
            .thenComparing(Finding::netid, NetId.ORDER)
            .thenComparing(Finding::kind);

    /** One GPU-hour counts as this many CPU-hours, as in the default thresholds. */
    static final int GPU_WEIGHT = 10;

    /** What was wasted. */
    public enum Kind {
        IDLE_GPUS("idle-gpus", GPU_WEIGHT),
        IDLE_CPUS("idle-cpus", 1),
        UNUSED_MEMORY("unused-memory", 1),
        FAILED_CPU_HOURS("failed-jobs", 1),
        FAILED_GPU_HOURS("failed-jobs", GPU_WEIGHT),
        TIMEOUT_CPU_HOURS("timeouts", 1),
        TIMEOUT_GPU_HOURS("timeouts", GPU_WEIGHT),
        STOPPED_CPU_HOURS("timeouts", 1),
        STOPPED_GPU_HOURS("timeouts", GPU_WEIGHT),
        LONG_LIMITS("long-limits", 1);

        private final String topic;
        private final int weight;

        Kind(String topic, int weight) {
            this.topic = topic;
            this.weight = weight;
        }

        /** Returns the kind's name in the settings and the archive. A person has at most one finding on each topic. */
        public String topic() {
            return topic;
        }

        boolean isFailure() {
            return this == FAILED_CPU_HOURS || this == FAILED_GPU_HOURS;
        }

        boolean isTimeout() {
            return this == TIMEOUT_CPU_HOURS || this == TIMEOUT_GPU_HOURS || isStoppedEarly();
        }

        /** Whether the jobs ended as TIMEOUT well before their time limit. */
        boolean isStoppedEarly() {
            return this == STOPPED_CPU_HOURS || this == STOPPED_GPU_HOURS;
        }
    }

    /** What the last month of a longer period shows. */
    enum LatestMonth {
        /** The waste goes on, or too little was measured to tell. */
        NO_BETTER,
        NO_SUCH_JOBS,
        FINE
    }

    /**
     * Whether the waste has stopped.
     *
     * @param latestPercent the finding's percentage for the last month alone, if that month is fine
     * @param repeated whether the last mailing raised the finding too
     */
    record Progress(LatestMonth latestMonth, int latestPercent, boolean repeated) {}

    /** A time limit that is far longer than its runs, of which {@code runs} completed. */
    public record Limit(
            String cluster, String partition, long seconds, long runs, String longestId, long longestSeconds) {}

    /** Returns what a report shows of sorted findings. Good news has places of its own. */
    public static List<Finding> shown(List<Finding> all, int mostProblems, int mostGoodNews) {
        return Stream.concat(
                        all.stream().filter(finding -> !finding.isImproved()).limit(mostProblems),
                        all.stream().filter(Finding::isImproved).limit(mostGoodNews))
                .toList();
    }

    /** A long limit delays only its owner's jobs, so nobody else is told of it. */
    public boolean concernsOthers() {
        return kind != Kind.LONG_LIMITS;
    }

    public boolean isImproved() {
        return progress.latestMonth == LatestMonth.FINE;
    }

    public Finding repeated() {
        Progress again = new Progress(progress.latestMonth, progress.latestPercent, true);
        return new Finding(kind, netid, percent, atMost, lostHours, lostAtOnce, measured, jobs, fix, again, limit);
    }
}
