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
