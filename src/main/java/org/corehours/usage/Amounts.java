package org.corehours.usage;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The seconds of each {@link Measure}. A measure that was not recorded is unknown and not 0, and so is any sum that
 * includes it.
 */
@SuppressWarnings("EnumOrdinal") // Every run adds to several of these, and an EnumMap would box.
public final class Amounts {
    public static final long NOT_RECORDED = -1;

    private static final Measure[] MEASURES = Measure.values();

    public static final Amounts ZERO = of(measure -> 0);

    private final long[] seconds;

    private Amounts(long[] seconds) {
        this.seconds = seconds;
    }

    /** The function may answer {@link #NOT_RECORDED}. */
    public static Amounts of(ToLongFunction<Measure> secondsOf) {
        long[] seconds = new long[MEASURES.length];
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = secondsOf.applyAsLong(MEASURES[i]);
        }
        return new Amounts(seconds);
    }

    public OptionalLong get(Measure measure) {
        long amount = seconds[measure.ordinal()];
        return amount == NOT_RECORDED ? OptionalLong.empty() : OptionalLong.of(amount);
    }

    /** Every export and every history file has CPU time and GPU time. */
    public long cpu() {
        return seconds[Measure.CPU.ordinal()];
    }

    public long gpu() {
        return seconds[Measure.GPU.ordinal()];
    }

    /** Whether these amounts have more CPU time or more GPU time than the other amounts. */
    public boolean exceeds(Amounts other) {
        return cpu() > other.cpu() || gpu() > other.gpu();
    }

    public boolean isNothing() {
        for (long amount : seconds) {
            if (amount > 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns the seconds as a CSV cell, which is empty if the measure was not recorded. */
    public String cell(Measure measure) {
        return get(measure).isPresent() ? Long.toString(seconds[measure.ordinal()]) : "";
    }

    /** What is left after a part of it is taken away. */
    public Amounts minus(Amounts part) {
        return of(measure -> get(measure).isEmpty()
                ? NOT_RECORDED
                : get(measure).orElseThrow() - part.get(measure).orElse(0));
    }

    public Amounts plus(Amounts other) {
        Sums sum = new Sums(1);
        sum.add(0, this);
        sum.add(0, other);
        return new Amounts(sum.seconds);
    }

    /** Running totals. They share one array, because most of the time for adding a run is spent on memory access. */
    static final class Sums {
        private final long[] seconds;

        Sums(int slots) {
            seconds = new long[slots * MEASURES.length];
        }

        void add(int slot, Amounts more) {
            for (int i = 0, at = slot * MEASURES.length; i < MEASURES.length; i++, at++) {
                boolean recorded = seconds[at] != NOT_RECORDED && more.seconds[i] != NOT_RECORDED;
                seconds[at] = recorded ? Math.addExact(seconds[at], more.seconds[i]) : NOT_RECORDED;
            }
        }

        void addToAll(Amounts more) {
            IntStream.range(0, seconds.length / MEASURES.length).forEach(slot -> add(slot, more));
        }

        Amounts get(int slot) {
            return new Amounts(Arrays.copyOfRange(seconds, slot * MEASURES.length, (slot + 1) * MEASURES.length));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Amounts amounts && Arrays.equals(seconds, amounts.seconds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(seconds);
    }

    @Override
    public String toString() {
        return Arrays.toString(seconds);
    }
}
