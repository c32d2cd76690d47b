package org.corehours.usage;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One person's use of one partition under one sponsor.
 *
 * @param gpuRank is empty outside GPU partitions
 */
public record UsageRow(
        String cluster,
        String partition,
        NetId netid,
        String name,
        Optional<Party> sponsor,
        List<String> accounts,
        Totals totals,
        Rank cpuRank,
        Optional<Rank> gpuRank) {

    private static final String NOT_MEASURED = "--";

    private static final String NOT_APPLICABLE = "N/A";

    public long cpuHours() {
        return Rounding.hours(totals.amounts().cpu());
    }

    public long gpuHours() {
        return Rounding.hours(totals.amounts().gpu());
    }

    public boolean onGpuPartition() {
        return gpuRank.isPresent();
    }

    /** Whether one of the row's efficiencies is not known. */
    public boolean hasUnmeasured() {
        return totals.cpu().percent().isEmpty()
                || totals.memory().percent().isEmpty()
                || (onGpuPartition() && totals.gpu().percent().isEmpty());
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
