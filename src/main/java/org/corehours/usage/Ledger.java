package org.corehours.usage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** All that is kept of the runs under one key. */
final class Ledger {
    private static final int SUMS_PER_HALF = 3;

    private final Totals totals = new Totals();
    private final Waste waste = new Waste();

    /** Runs, CPU-seconds and GPU-seconds for each half month of the period. */
    private final long[] halves;

    Ledger(int halfMonths) {
        halves = new long[halfMonths * SUMS_PER_HALF];
    }

    Totals totals() {
        return totals;
    }

    Waste waste() {
        return waste;
    }

    void addToHalf(int half, Run.Part part) {
        halves[half * SUMS_PER_HALF]++;
        halves[half * SUMS_PER_HALF + 1] += part.cpuSeconds();
        halves[half * SUMS_PER_HALF + 2] += part.gpuSeconds();
    }

    HistoryRow half(int half, UsageKey key, Optional<Sponsor> sponsor) {
        int at = half * SUMS_PER_HALF;
        return new HistoryRow(key, sponsor, halves[at], halves[at + 1], halves[at + 2]);
    }

    void add(Ledger other) {
        totals.add(other.totals);
        waste.add(other.waste);
        Arrays.setAll(halves, i -> halves[i] + other.halves[i]);
    }

    void write(DataOutput out) throws IOException {
        totals.write(out);
        waste.write(out);
        for (long sum : halves) {
            out.writeLong(sum);
        }
    }

    void read(DataInput in) throws IOException {
        totals.read(in);
        waste.read(in);
        for (int i = 0; i < halves.length; i++) {
            halves[i] = in.readLong();
        }
    }
}
