package org.corehours.report.data;

import java.util.List;
import java.util.stream.Stream;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.findings.Finding;
import org.corehours.ledger.Trend;
import org.corehours.mail.Fingerprint;
import org.corehours.settings.Settings;
import org.corehours.usage.Amounts;
import org.corehours.usage.Measure;
import org.corehours.usage.ModelRow;
import org.corehours.usage.UsageRow;

/** One recipient's part of a period. */
public record OwnFigures(
        List<UsageRow> rows,
        List<Finding> findings,
        List<Trend.Month> trend,
        List<Settings.Owned> owned,
        List<ModelRow> models,
        List<Charge> charges,
        List<AllocationUse> allocations) {
    static final OwnFigures NONE =
            new OwnFigures(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

    /**
     * Returns the figures that show whether a reissue is a correction or a repeat. It leaves out the trend, which
     * changes whenever an earlier month is archived, and Slurm's counters, which change every minute.
     */
    OwnFigures settled() {
        return new OwnFigures(
                rows,
                findings,
                List.of(),
                owned,
                models,
                charges,
                allocations.stream()
                        .filter(use -> use.allocation().isFromFile())
                        .toList());
    }

    /**
     * This fingerprint changes with the reader's own hours, members and charges, and not with their rank or anyone
     * else's hours.
     */
    public String hoursFingerprint() {
        return Fingerprint.ofHours(Stream.concat(
                rows.stream()
                        .map(row -> List.of(
                                        row.cluster(),
                                        row.partition(),
                                        row.netid().inLowerCase(),
                                        fingerprinted(row.totals().amounts()))
                                .toString()),
                charges.stream()
                        .map(line -> List.of(
                                        line.month(), line.key().netid().inLowerCase(), line.amount(), line.currency())
                                .toString())));
    }

    /** The named measures in the form in which release 1.1.0 hashed them, so that its fingerprints still compare equal. */
    private static List<Long> fingerprinted(Amounts amounts) {
        return Measure.FINGERPRINTED.stream()
                .map(measure -> amounts.get(measure).orElse(Amounts.NOT_RECORDED))
                .toList();
    }

    public boolean hasGpus() {
        return rows.stream().anyMatch(UsageRow::onGpuPartition);
    }

    public boolean hasUnmeasured() {
        return rows.stream().anyMatch(UsageRow::hasUnmeasured);
    }
}
