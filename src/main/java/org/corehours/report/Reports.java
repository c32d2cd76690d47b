package org.corehours.report;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.archive.UsageCsv;
import org.corehours.settings.Address;
import org.corehours.settings.MailSettings;
import org.corehours.storage.Fileset;
import org.corehours.usage.Counting;
import org.corehours.usage.Finding;
import org.corehours.usage.Findings;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Sponsor;
import org.corehours.usage.Standings;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/** Writes the letters of one period. */
public final class Reports {
    private static final int MOST_SPONSOR_FINDINGS = 3;

    private final Figures figures;
    private final Templates templates;
    private final Map<String, Object> common;
    private final Map<Sponsor, List<UsageRow>> rows = new HashMap<>();
    private final Map<Sponsor, List<Finding>> findings = new HashMap<>();
    private final Map<String, List<Finding>> findingsByUser;
    private final Map<String, Standings> standings;

    /** @param corrected whether these letters replace ones that were sent before */
    public Reports(Figures figures, Templates templates, boolean corrected) {
        this.figures = figures;
        this.templates = templates;
        MailSettings mail = figures.settings().mail();
        this.common = Map.of(
                "site",
                figures.settings().site().name(),
                "period",
                figures.period().toString(),
                "type",
                figures.type().toString(),
                "corrected",
                corrected,
                "isGroup",
                figures.type() == ReportType.SPONSORS,
                "wholeJobs",
                figures.tally().rules().counting() == Counting.WHOLE_JOBS,
                "contact",
                mail.replyTo().or(mail::from).map(Address::mailbox).orElse(""),
                "unsubscribe",
                mail.unsubscribe().map(Address::mailbox).orElse(""));
        this.standings = Standings.byCluster(figures.table());
        this.findingsByUser = Findings.byUser(figures.tally());
        if (figures.type() == ReportType.SPONSORS) {
            rows.putAll(figures.table().bySponsor());
            findings.putAll(Findings.bySponsor(figures.tally(), figures.directory()));
        } else {
            figures.table().byUser().forEach((netid, own) -> rows.put(Sponsor.person(netid), own));
            findingsByUser.forEach((netid, own) -> findings.put(Sponsor.person(netid), own));
        }
    }

    public Letter to(Recipient recipient) {
        List<UsageRow> own = requireNonNull(rows.get(recipient.asSponsor()));
        List<Finding> found = findings.getOrDefault(recipient.asSponsor(), List.of());
        String subject = templates.subject(common, recipient.netid(), recipient.name());
        if (figures.type() == ReportType.USERS) {
            return templates.letter(
                    "user", subject, common, mostRows -> user(recipient, own, found, mostRows), Optional.empty());
        }
        Letter.Attachment csv =
                new Letter.Attachment("usage_" + figures.period().inFileNames() + ".csv", UsageCsv.of(own));
        return templates.letter(
                "sponsor", subject, common, mostRows -> sponsor(recipient, own, found, mostRows), Optional.of(csv));
    }

    /** The digest, with a gap that {@link Templates#complete} fills. */
    public Letter digest(List<String> warnings) {
        List<Finding> largest = findingsByUser.values().stream()
                .flatMap(List::stream)
                .sorted(Finding.LARGEST_FIRST)
                .toList();
        return templates.letter(
                "digest",
                "Digest of the " + figures.type() + " mailing (" + figures.period() + ")",
                common,
                mostRows -> DigestView.of(figures, largest, warnings, mostRows),
                Optional.empty());
    }

    private SponsorView sponsor(Recipient recipient, List<UsageRow> own, List<Finding> found, int mostRows) {
        Sponsor sponsor = recipient.asSponsor();
        List<ClusterView> clusters = UsageTable.group(own, UsageRow::cluster).entrySet().stream()
                .map(cluster -> ClusterView.of(
                        figures,
                        sponsor,
                        cluster.getValue(),
                        requireNonNull(standings.get(cluster.getKey())),
                        mostRows))
                .toList();
        List<Fileset> projects =
                sponsor.isAccount() ? List.of() : figures.storage().projectsOf(sponsor.id());
        List<Fileset> scratch =
                figures.storage().scratchOf(own.stream().map(UsageRow::netid).collect(Collectors.toSet()));
        return new SponsorView(
                recipient.netid(),
                recipient.name(),
                recipient.isAccount(),
                HeadlineView.of(own, figures.trend().ofGroup(sponsor)),
                Capped.of(found, MOST_SPONSOR_FINDINGS, finding -> FindingView.naming(finding, figures.directory())),
                clusters,
                hasGpus(own),
                hasUnmeasured(own),
                projects.stream()
                        .map(fileset -> FilesetView.of(fileset, mostRows))
                        .toList(),
                scratch.stream()
                        .map(fileset -> FilesetView.of(fileset, mostRows))
                        .toList(),
                Period.inProse(figures.storageDay()));
    }

    private UserView user(Recipient recipient, List<UsageRow> own, List<Finding> found, int mostRows) {
        return new UserView(
                recipient.netid(),
                recipient.name(),
                HeadlineView.of(own, figures.trend().ofUser(recipient.netid())),
                Capped.of(found, found.size(), FindingView::own),
                Capped.of(own, mostRows, RowView::of),
                hasGpus(own),
                hasUnmeasured(own));
    }

    private static boolean hasGpus(List<UsageRow> own) {
        return own.stream().anyMatch(UsageRow::onGpuPartition);
    }

    private static boolean hasUnmeasured(List<UsageRow> own) {
        return own.stream()
                .flatMap(row -> Stream.of(row.cpuEfficiency(), row.gpuEfficiency(), row.memoryEfficiency()))
                .anyMatch(UsageRow.NOT_MEASURED::equals);
    }
}
