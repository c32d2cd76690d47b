package org.corehours.usage;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One person's use of one partition under one sponsor.
 *
 * @param gpuRank empty outside GPU partitions
 */
public record UsageRow(
        String cluster,
        String partition,
        String netid,
        String name,
        Optional<Sponsor> sponsor,
        List<String> accounts,
        Totals totals,
        Rank cpuRank,
        Optional<Rank> gpuRank) {

    public static final String NOT_MEASURED = "--";

    private static final String NOT_APPLICABLE = "N/A";

    public long cpuHours() {
        return Rounding.hours(totals.cpuSeconds());
    }

    public long gpuHours() {
        return Rounding.hours(totals.gpuSeconds());
    }

    public boolean onGpuPartition() {
        return gpuRank.isPresent();
    }

    public String cpuEfficiency() {
        return text(totals.cpu());
    }

    public String gpuEfficiency() {
        return onGpuPartition() ? text(totals.gpu()) : NOT_APPLICABLE;
    }

    public String memoryEfficiency() {
        return text(totals.memory());
    }

    public String gpuRankText() {
        return gpuRank.map(Rank::toString).orElse(NOT_APPLICABLE);
    }

    public String gpuMeasured() {
        return onGpuPartition() ? totals.gpuMeasured() + "%" : NOT_APPLICABLE;
    }

    private static String text(Efficiency efficiency) {
        OptionalInt percent = efficiency.percent();
        return percent.isPresent() ? percent.getAsInt() + "%" : NOT_MEASURED;
    }
}
