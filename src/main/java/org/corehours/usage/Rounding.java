package org.corehours.usage;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Every figure is rounded half to even. */
public final class Rounding {
    private Rounding() {}

    public static long hours(long seconds) {
        return divide(seconds, 3600);
    }

    /** The part must be at least 0, and the whole must be above 0. */
    static int percent(double part, double whole) {
        double estimate = 100 * part / whole;
        // Exact arithmetic is slow, and only a value that is very near a half needs it.
        if (estimate < 1e6 && Math.abs(estimate - Math.rint(estimate)) < 0.499_999) {
            return (int) Math.rint(estimate);
        }
        return BigDecimal.valueOf(part)
                .movePointRight(2)
                .divide(BigDecimal.valueOf(whole), 0, RoundingMode.HALF_EVEN)
                .intValue();
    }

    static long divide(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long twiceRest = 2 * (dividend % divisor);
        return twiceRest > divisor || (twiceRest == divisor && quotient % 2 == 1) ? quotient + 1 : quotient;
    }
}
