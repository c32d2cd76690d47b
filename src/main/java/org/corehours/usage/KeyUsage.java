package org.corehours.usage;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of the runs under one key, for each half month of the period. */
final class KeyUsage {
    /** An element stays null until a run touches its half month. */
    private final @Nullable Totals[] halves;

    /** How many runs have each half month as their first in the period. */
    private final long[] begun;

    /** The GPU-seconds of each model in each half month. */
    private final Map<String, long[]> models = new TreeMap<>();

    /** These sums are shared with other keys. They are kept here so that no run has to search for them. */
    final AccountDays accountDays;

    final ClusterDays clusterDays;
    final PartitionWaits waits;

    private String lastSpelling = "";

    KeyUsage(int halfMonths, AccountDays accountDays, ClusterDays clusterDays, PartitionWaits waits) {
        this.halves = new Totals[halfMonths];
        this.begun = new long[halfMonths];
        this.accountDays = accountDays;
        this.clusterDays = clusterDays;
        this.waits = waits;
    }

    void add(int half, CountedRun counted, Run.Part part) {
        Totals totals = halves[half];
        if (totals == null) {
            totals = new Totals();
            halves[half] = totals;
        }
        totals.add(part, counted.measurement());
        Run run = counted.run();
        long gpuSeconds = part.amounts().gpu();
        if (gpuSeconds > 0) {
            run.gpuModels().forEach((model, count) -> secondsOf(model)[half] += gpuSeconds / run.gpus() * count);
        }
    }

    /** Whether the key's last run spelt the NetID in another way. It saves most runs a search among all the people. */
    boolean isNewSpelling(NetId netid) {
        boolean isNew = lastSpelling.isEmpty() || !lastSpelling.equals(netid.toString());
        if (isNew) {
            lastSpelling = netid.toString();
        }
        return isNew;
    }

    void begin(int half) {
        begun[half]++;
    }

    private long[] secondsOf(String model) {
        return models.computeIfAbsent(model, absent -> new long[halves.length]);
    }

    void addToAll(Amounts more) {
        Stream.of(halves).filter(Objects::nonNull).forEach(totals -> totals.add(more));
    }

    /** The usage in one half month. It is empty if no run touched that half month. */
    Optional<HalfUsage> in(int half, UsageKey key) {
        return Optional.ofNullable(halves[half])
                .map(totals -> new HalfUsage(
                        key,
                        totals,
                        begun[half],
                        models.entrySet().stream()
                                .filter(model -> model.getValue()[half] > 0)
                                .collect(Collectors.toUnmodifiableMap(
                                        Map.Entry::getKey, model -> model.getValue()[half]))));
    }
}
