package org.corehours.usage;

import java.util.OptionalInt;

/**
 * The ratio of used to held amounts, over the measured runs. The sums are whole hundredths, so that the order of the
 * runs cannot change them. Byte-seconds can overflow a long, so each sum is kept in a high and a low part.
 */
public final class Efficiency {
    private static final double HUNDREDTHS = 100;
    private static final double HIGH_UNIT = 0x1p32;

    private long usedHigh;
    private long usedLow;
    private long heldHigh;
    private long heldLow;

    public void add(Measurement.Use use, double share) {
        double used = Math.rint(use.used() * share * HUNDREDTHS);
        double held = Math.rint(use.held() * share * HUNDREDTHS);
        add(high(used), low(used), high(held), low(held));
    }

    public void add(Efficiency other) {
        add(other.usedHigh, other.usedLow, other.heldHigh, other.heldLow);
    }

    private void add(long moreUsedHigh, long moreUsedLow, long moreHeldHigh, long moreHeldLow) {
        usedHigh = Math.addExact(usedHigh, moreUsedHigh);
        usedLow += moreUsedLow;
        heldHigh = Math.addExact(heldHigh, moreHeldHigh);
        heldLow += moreHeldLow;
    }

    private static long high(double amount) {
        return (long) (amount / HIGH_UNIT);
    }

    private static long low(double amount) {
        return (long) (amount - (double) high(amount) * HIGH_UNIT);
    }

    private double used() {
        return (double) usedHigh * HIGH_UNIT + (double) usedLow;
    }

    private double held() {
        return (double) heldHigh * HIGH_UNIT + (double) heldLow;
    }

    /** Returns nothing if nothing was measured, which is not the same as 0%. */
    public OptionalInt percent() {
        return held() == 0 ? OptionalInt.empty() : OptionalInt.of(Rounding.percent(used(), held()));
    }

    public boolean isMeasured() {
        return held() > 0;
    }

    public double ratio() {
        return held() == 0 ? 1 : used() / held();
    }

    public double unusedRatio() {
        return held() == 0 ? 0 : (held() - used()) / held();
    }

    /** Returns the amount that was held and not used, in the unit of the amounts that were added. */
    public double unused() {
        return (held() - used()) / HUNDREDTHS;
    }
}
