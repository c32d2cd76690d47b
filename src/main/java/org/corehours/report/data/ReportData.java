package org.corehours.report.data;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.archive.UsageCsv;
import org.corehours.mail.Fingerprint;
import org.corehours.storage.Storage;
import org.corehours.usage.ClusterRanking;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.UsageTable;

/**
 * Everything that the reports of one period are made from, as plain values.
 *
 * @param names holds the users and recipients whose names are known
 */
public record ReportData(
        Audience audience,
        PeriodFigures figures,
        Map<String, ClusterRanking> rankings,
        List<Recipient> recipients,
        Map<NetId, String> names,
        AdminFacts adminFacts,
        Storage storage) {
    public ReportType type() {
        return audience.type();
    }

    public Period period() {
        return figures.period();
    }

    public UsageTable table() {
        return figures.table();
    }

    public PeriodFigures.Dates dates() {
        return figures.dates();
    }

    /** This fingerprint changes whenever a figure of the period changes in someone's report. */
    public Fingerprint fingerprint() {
        return Fingerprint.of(
                UsageCsv.of(table().rows(), Measure.FINGERPRINTED),
                Stream.concat(
                        recipients.stream()
                                .filter(each -> !each.figures().isEmpty())
                                .map(each -> each.party() + " " + each.figures().settled()),
                        figures.energyForFingerprint()));
    }

    /** By default Slurm records no GPUs. If nobody has any, a figure of 0 GPU-hours may well be false. */
    public boolean hasGpusOnRecord() {
        return rankings.values().stream().anyMatch(ClusterRanking::hasGpus);
    }

    /** The person's whole name, or their NetID if no name is known. */
    public String nameOf(NetId netid) {
        return names.getOrDefault(netid, netid.toString());
    }
}
