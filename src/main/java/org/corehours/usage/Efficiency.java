package org.corehours.usage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.OptionalInt;

/**
 * Used over held, across measured runs. The sums are whole numbers, so that the order of the runs cannot change them.
 */
public final class Efficiency {
    /** CPU and GPU time is summed in hundredths of a second. */
    static final double PER_SECOND = 100;

    /** Memory is summed in MiB-seconds. */
    static final double PER_BYTE_SECOND = 1.0 / (1 << 20);

    private long used;
    private long held;

    Efficiency() {}

    void add(Measurement.Use use, double weight) {
        add((long) Math.rint(use.used() * weight), (long) Math.rint(use.held() * weight));
    }

    void add(Efficiency other) {
        add(other.used, other.held);
    }

    private void add(long moreUsed, long moreHeld) {
        used = Math.addExact(used, moreUsed);
        held = Math.addExact(held, moreHeld);
    }

    /** Empty where nothing was measured, which is not the same as 0%. */
    public OptionalInt percent() {
        return held == 0 ? OptionalInt.empty() : OptionalInt.of(Rounding.percent(used, held));
    }

    double ratio() {
        return held == 0 ? 1 : (double) used / (double) held;
    }

    double unusedRatio() {
        return held == 0 ? 0 : (double) unused() / (double) held;
    }

    long unused() {
        return held - used;
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(used);
        out.writeLong(held);
    }

    void read(DataInput in) throws IOException {
        add(in.readLong(), in.readLong());
    }
}
