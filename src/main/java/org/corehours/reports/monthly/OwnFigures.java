package org.corehours.reports.monthly;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.findings.Finding;
import org.corehours.ledger.Trend;
import org.corehours.mail.Fingerprint;
import org.corehours.usage.Amounts;
import org.corehours.usage.Measure;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.UsageRow;

/** One recipient's part of a period. */
record OwnFigures(
        List<UsageRow> rows,
        List<Finding> findings,
        List<Trend.Month> trend,
        List<OwnedHardware.Owned> owned,
        List<ModelRow> models,
        List<Charge> charges,
        List<AllocationUse> allocations,
        Caveats caveats) {
    /**
     * What the reader must know about where the figures come from.
     *
     * @param atLeast whether some days are in neither the input nor the history
     * @param fromHistory the half months that the job counts and efficiencies do not cover
     * @param hoursRemoved whether this correction leaves the reader without the hours of their earlier report
     */
    record Caveats(boolean atLeast, List<Period> fromHistory, boolean hoursRemoved) {}

    /** Whether there is nothing to report, except that the hours of an earlier report are gone. */
    boolean isEmpty() {
        return rows.isEmpty() && allocations.isEmpty();
    }

    /**
     * The figures that show whether a reissue is a correction or a repeat. They leave out the trend, which changes whenever
     * an earlier month is archived.
     */
    String settled() {
        // A mailing of release 1.2.0 has only the first two words in its hash.
        return List.of(fingerprint().replaceFirst("^(\\S+ \\S+) .*", "$1"), findings, owned, models, charges)
                .toString();
    }

    /**
     * This fingerprint changes with the reader's own hours, members, charges and allocations, and not with their rank. Stored mailings have it too, so a
     * change of its form makes every report count as changed once. It leaves out Slurm's counters, which change
     * every minute.
     */
    String fingerprint() {
        return Fingerprint.ofReport(
                nameOf -> Stream.concat(
                        rows.stream()
                                .map(row -> text(
                                        row.cluster(),
                                        row.partition(),
                                        nameOf.apply(row.netid()),
                                        named(row.totals().amounts()))),
                        charges.stream()
                                .map(line -> text(
                                        line.month(),
                                        nameOf.apply(line.key().netid()),
                                        line.amount(),
                                        line.currency()))),
                Stream.concat(
                                rows.stream().map(UsageRow::netid),
                                charges.stream().map(line -> line.key().netid()))
                        .anyMatch(NetId::isPseudonym),
                allocations.stream()
                        .map(use -> text(
                                use.allocation().accounts(),
                                use.allocation().cluster(),
                                use.allocation().resource().column(),
                                use.allocation().grantedSeconds(),
                                use.allocation().isFromFile()
                                        ? text(
                                                use.usedSeconds(),
                                                use.lastDay(),
                                                use.lacking().isPresent())
                                        : "")));
    }

    private static String text(Object... values) {
        return Arrays.toString(values);
    }

    private static List<Long> named(Amounts amounts) {
        return Stream.of(Measure.values())
                .map(measure -> amounts.get(measure).orElse(Amounts.NOT_RECORDED))
                .toList();
    }

    boolean hasGpus() {
        return rows.stream().anyMatch(UsageRow::onGpuPartition);
    }

    boolean hasUnmeasured() {
        return rows.stream().anyMatch(UsageRow::hasUnmeasured);
    }
}
