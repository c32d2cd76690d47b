package org.corehours.energy;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An estimate for some hours. It includes the data centre's overhead.
 *
 * @param meteredKwh the part of {@code kwh} that comes from Slurm's measurements
 * @param whole is false if the energy of some of the hours is not known, so that the figures are lower bounds
 * @param factors those with which the figures were worked out; the history can have other factors than today's
 */
public record Energy(double kwh, double kgCo2e, double meteredKwh, boolean whole, Set<Factors> factors) {
    /** The energy of no hours. */
    public static final Energy NONE = new Energy(0, 0, 0, true, Set.of());

    public static final Energy UNKNOWN = new Energy(0, 0, 0, false, Set.of());
    private static final double MILLIJOULES_PER_KWH = 3.6e9;

    /** The millijoules are those of the hardware alone. This is the one place that applies the PUE. */
    public static Energy of(double millijoules, double meteredMillijoules, boolean whole, Factors factors) {
        double kwh = factors.pue() * millijoules / MILLIJOULES_PER_KWH;
        return new Energy(
                kwh,
                kwh * factors.gramsPerKwh() / 1000,
                factors.pue() * meteredMillijoules / MILLIJOULES_PER_KWH,
                whole,
                kwh > 0 ? Set.of(factors) : Set.of());
    }

    public Energy plus(Energy other) {
        return new Energy(
                kwh + other.kwh,
                kgCo2e + other.kgCo2e,
                meteredKwh + other.meteredKwh,
                whole && other.whole,
                factors.containsAll(other.factors)
                        ? factors
                        : Stream.concat(factors.stream(), other.factors.stream())
                                .collect(Collectors.toUnmodifiableSet()));
    }

    /** Whether there is any figure to give. */
    public boolean isKnown() {
        return whole || kwh > 0;
    }
}
