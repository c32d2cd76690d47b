package org.corehours.usage;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The sums of the runs under one key: over the period, and for each of its half months. */
final class KeyUsage implements Serializable {
    private final Totals totals = new Totals();
    private final long[] jobs;

    /** For each half month, the number of runs whose first second in the period lies in it. */
    private final long[] begun;

    private final Amounts.Sums amounts;

    /** The GPU-seconds of each model in each half month. */
    private final Map<String, long[]> models = new TreeMap<>();

    /** These three sums are shared with other keys. They are referenced here so that adding a run needs no lookup. */
    final Amounts.Sums accountDays;

    final ClusterDays clusterDays;
    final WaitHistogram waits;

    KeyUsage(int halfMonths, Amounts.Sums accountDays, ClusterDays clusterDays, WaitHistogram waits) {
        this.jobs = new long[halfMonths];
        this.begun = new long[halfMonths];
        this.amounts = new Amounts.Sums(halfMonths);
        this.accountDays = accountDays;
        this.clusterDays = clusterDays;
        this.waits = waits;
    }

    Totals totals() {
        return totals;
    }

    void addToHalf(int half, Run run, Amounts more) {
        jobs[half]++;
        amounts.add(half, more);
        if (more.gpu() > 0) {
            run.gpuModels().forEach((model, count) -> secondsOf(model)[half] += more.gpu() / run.gpus() * count);
        }
    }

    void begin(int half) {
        begun[half]++;
    }

    long begunIn(int half) {
        return begun[half];
    }

    private long[] secondsOf(String model) {
        return models.computeIfAbsent(model, absent -> new long[jobs.length]);
    }

    void addToAll(Amounts more) {
        totals.add(more);
        amounts.addToAll(more);
    }

    HistoryRow half(int half, UsageKey key, Optional<Party> sponsor) {
        return new HistoryRow(key, sponsor, jobs[half], amounts.get(half));
    }

    /** Returns the sum of the half months from {@code first} up to, and not including, {@code end}. */
    Amounts amountsIn(int first, int end) {
        return IntStream.range(first, end).mapToObj(amounts::get).reduce(Amounts.ZERO, Amounts::plus);
    }

    SortedMap<String, Long> modelsIn(int first, int end) {
        SortedMap<String, Long> seconds = new TreeMap<>();
        models.forEach((model, halves) ->
                seconds.put(model, Arrays.stream(halves, first, end).sum()));
        seconds.values().removeIf(amount -> amount == 0);
        return seconds;
    }
}
