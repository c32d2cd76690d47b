package org.corehours.usage;

import org.jspecify.annotations.Nullable;

/** Applies a period's rules to runs: names their partitions, clips them, and judges their measurements. Thread-safe. */
public final class RunNormaliser {
    private final CountingRules rules;
    private final long from;
    private final long to;
    private final long latestMonth;

    public RunNormaliser(CountingRules rules) {
        this.rules = rules;
        this.from = rules.period().startSecond(rules.zone());
        this.to = rules.period().endSecond(rules.zone());
        this.latestMonth = Math.max(
                from,
                rules.period()
                        .dayAfter()
                        .minusMonths(1)
                        .atStartOfDay(rules.zone())
                        .toEpochSecond());
    }

    public boolean concerns(Run run) {
        return run.touches(from, to);
    }

    /** The run must be one that {@link #concerns} the period. */
    public CountedRun normalise(Run run, @Nullable Measurement measurement, Footprint footprint) {
        UsageKey raw = run.key();
        ClusterRules.Rule rule = rules.clusters().of(raw.cluster());
        String partition = rule.partition(raw.partition(), run.gpus() > 0);
        Measurement usable =
                measurement != null && isLongEnough(run) && measurement.isPossible() ? measurement.capped() : null;
        boolean judgesGpus = run.gpus() > 0 && !rule.hidesGpuEfficiency(partition);
        return new CountedRun(
                partition.equals(raw.partition())
                        ? raw
                        : new UsageKey(raw.cluster(), partition, raw.netid(), raw.account()),
                run,
                rules.counting() == Counting.WHOLE_JOBS ? run.whole() : run.partIn(from, to),
                usable == null || judgesGpus ? usable : usable.withoutGpus(),
                usable != null && judgesGpus ? footprint : footprint.withoutGpuCeiling(),
                (double) run.overlap(latestMonth, to) / (double) Math.max(1, run.overlap(from, to)));
    }

    /** Judges a measurement as {@link #normalise} does, but also keeps that of a short run. */
    public @Nullable Measurement plausible(Run run, @Nullable Measurement measurement) {
        if (measurement == null || !measurement.isPossible()) {
            return null;
        }
        ClusterRules.Rule rule = rules.clusters().of(run.key().cluster());
        boolean hidden = rule.hidesGpuEfficiency(rule.partition(run.key().partition(), run.gpus() > 0));
        return hidden ? measurement.capped().withoutGpus() : measurement.capped();
    }

    /** Whether the run is long enough to be measured, but its use is negative or more than it held. */
    public boolean isImpossible(Run run, @Nullable Measurement measurement) {
        return measurement != null && isLongEnough(run) && !measurement.isPossible();
    }

    private static boolean isLongEnough(Run run) {
        return run.elapsed() >= Run.SHORTEST_MEASURED;
    }
}
