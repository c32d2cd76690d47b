package org.corehours.reports.monthly;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.energy.EnergyView;
import org.corehours.findings.HelpLinks;
import org.corehours.launch.AsOf;
import org.corehours.ledger.UsageCsv;
import org.corehours.mail.Fingerprint;
import org.corehours.quotas.Storage;
import org.corehours.reports.PeriodFigures;
import org.corehours.usage.ClusterRanking;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.UsageTable;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the reports of one period are made from, as plain values.
 *
 * @param names holds the users and recipients whose names are known
 */
record ReportData(
        Audience audience,
        PeriodFigures figures,
        Map<String, ClusterRanking> rankings,
        List<Recipient> recipients,
        Map<NetId, String> names,
        AdminFacts adminFacts,
        Storage storage,
        HelpLinks links) {
    MailingType type() {
        return audience.type();
    }

    Period period() {
        return figures.period();
    }

    UsageTable table() {
        return figures.table();
    }

    AsOf dates() {
        return figures.dates();
    }

    /** This fingerprint changes whenever a figure of the period changes in someone's report. */
    Fingerprint fingerprint() {
        return Fingerprint.of(
                UsageCsv.of(table().rows()),
                Stream.concat(
                        recipients.stream()
                                .filter(each -> !each.figures().isEmpty())
                                .map(each -> each.party() + " " + each.figures().settled()),
                        figures.energyForFingerprint()));
    }

    /** Returns the energy of a user's or a group's jobs, or null if the site does not estimate energy. */
    @Nullable
    EnergyView energyOf(Recipient recipient) {
        return figures.energy()
                .map(energy -> audience.isAboutGroups()
                        ? energy.ofSponsor(recipient.party())
                        : energy.ofUser(recipient.netid()))
                .map(own -> EnergyView.of(own, recipient.figures().caveats().atLeast()))
                .orElse(null);
    }

    /** By default Slurm records no GPUs. If nobody has any, a figure of 0 GPU-hours may well be false. */
    boolean hasGpusOnRecord() {
        return rankings.values().stream().anyMatch(ClusterRanking::hasGpus);
    }

    /** The person's whole name, or their NetID if no name is known. */
    String nameOf(NetId netid) {
        return names.getOrDefault(netid, netid.toString());
    }
}
