package org.corehours.usage;

import java.util.Collection;

/** A sum of the rounded hours of rows. Reports show such sums, so that their tables add up. */
public record Hours(long cpu, long gpu) {
    public static final Hours NONE = new Hours(0, 0);

    public static Hours of(Collection<UsageRow> rows) {
        return new Hours(
                rows.stream().mapToLong(UsageRow::cpuHours).sum(),
                rows.stream().mapToLong(UsageRow::gpuHours).sum());
    }

    public static Hours of(Amounts seconds) {
        return new Hours(Rounding.hours(seconds.cpu()), Rounding.hours(seconds.gpu()));
    }

    public Hours plus(Hours other) {
        return new Hours(cpu + other.cpu, gpu + other.gpu);
    }
}
