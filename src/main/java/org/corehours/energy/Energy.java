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
 * @param clustersWithoutGpus the clusters of estimated hours on which Slurm recorded no GPU in the whole period; by default
 *     Slurm records none, even where jobs use them
 */
public record Energy(
        double kwh,
        double kgCo2e,
        double meteredKwh,
        boolean whole,
        Set<Factors> factors,
        Set<String> clustersWithoutGpus) {
    /** The energy of no hours. */
    public static final Energy NONE = new Energy(0, 0, 0, true, Set.of(), Set.of());

    static final Energy UNKNOWN = new Energy(0, 0, 0, false, Set.of(), Set.of());
    private static final double MILLIJOULES_PER_KWH = 3.6e9;

    /** The millijoules are those of the hardware alone. This is the one place that applies the PUE. */
    static Energy of(double millijoules, double meteredMillijoules, boolean whole, Factors factors) {
        double kwh = factors.pue() * millijoules / MILLIJOULES_PER_KWH;
        return new Energy(
                kwh,
                kwh * factors.gramsPerKwh() / 1000,
                factors.pue() * meteredMillijoules / MILLIJOULES_PER_KWH,
                whole,
                kwh > 0 ? Set.of(factors) : Set.of(),
                Set.of());
    }

    Energy plus(Energy other) {
        return new Energy(
                kwh + other.kwh,
                kgCo2e + other.kgCo2e,
                meteredKwh + other.meteredKwh,
                whole && other.whole,
                union(factors, other.factors),
                union(clustersWithoutGpus, other.clustersWithoutGpus));
    }

    private static <T> Set<T> union(Set<T> some, Set<T> more) {
        return some.containsAll(more)
                ? some
                : Stream.concat(some.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }

    /** A meter measures whole nodes with their GPUs, so only an estimate can leave GPUs out. */
    Energy onClusterWithoutGpus(String cluster) {
        return kwh > meteredKwh ? new Energy(kwh, kgCo2e, meteredKwh, whole, factors, Set.of(cluster)) : this;
    }

    /** Whether the jobs may have used more, because some hours or some GPUs are not in the figures. */
    public boolean isLowerBound() {
        return !whole || !clustersWithoutGpus.isEmpty();
    }

    /** Whether there is any figure to give. */
    public boolean isKnown() {
        return whole || kwh > 0;
    }
}
