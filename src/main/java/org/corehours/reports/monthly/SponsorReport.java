package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.corehours.allocations.AllocationView;
import org.corehours.findings.FindingView;
import org.corehours.findings.FindingsView;
import org.corehours.ledger.UsageCsv;
import org.corehours.mail.Capped;
import org.corehours.mail.Letter;
import org.corehours.platform.Phrases;
import org.corehours.quotas.Fileset;
import org.corehours.quotas.FilesetView;
import org.corehours.reports.Groupings;
import org.corehours.usage.Amounts;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/** The report that each sponsor gets about the jobs that ran under that sponsor. */
final class SponsorReport implements Report {

    private static final int MOST_PARTITION_ROWS = 80;

    @Override
    public String template() {
        return "sponsor";
    }

    @Override
    public SponsorView view(ReportData data, Recipient recipient, int mostRows, Phrases phrases) {
        OwnFigures own = recipient.figures();
        List<Fileset> projects =
                recipient.party().asPerson().map(data.storage()::projectsOf).orElse(List.of());
        List<Fileset> scratch = data.storage()
                .scratchOf(own.rows().stream().map(UsageRow::netid).collect(Collectors.toSet()));
        List<ClusterView> clusters = UsageTable.group(own.rows(), UsageRow::cluster).values().stream()
                .map(rows -> ClusterView.of(data, recipient, rows, mostRows))
                .toList();

        List<UsageRow> largest = largestFirst(own.rows());
        return new SponsorView(
                recipient.id(),
                recipient.name(),
                recipient.isAccount(),
                HeadlineView.of(own),
                Actions.of(data, recipient).view(data, recipient, phrases),
                FindingsView.of(
                        own.findings(),
                        Audience.SPONSORS.mostFindings(),
                        finding -> FindingView.naming(finding, data.names())),
                clusters,
                own.hasGpus(),
                own.hasUnmeasured(),
                projects.stream()
                        .limit(mostRows)
                        .map(fileset -> FilesetView.of(fileset, mostRows))
                        .toList(),
                scratch.stream()
                        .limit(mostRows)
                        .map(fileset -> FilesetView.of(fileset, mostRows))
                        .toList(),
                DATES.day(data.dates().byClock()),
                Math.max(0, projects.size() - mostRows) + Math.max(0, scratch.size() - mostRows),
                AllocationView.of(own.allocations(), data.dates().latest(), mostRows, phrases),
                ChargesView.of(own.charges(), data, mostRows),
                PersonView.of(own, data, mostRows),
                new Capped<>(clusters, 0).first(mostRows),
                data.energyOf(recipient),
                HardwareView.of(own, data, mostRows),
                byPartition(largest, Math.min(MOST_PARTITION_ROWS, mostRows)));
    }

    /** Takes the largest rows, and lists the people of each partition in the order of their rank. */
    private static Capped<SponsorView.Partition> byPartition(List<UsageRow> largest, int mostRows) {
        List<UsageRow> shown = largest.stream()
                .limit(mostRows)
                .sorted(Comparator.comparingLong(
                                (UsageRow row) -> -row.totals().amounts().gpu())
                        .thenComparingLong(row -> -row.totals().amounts().cpu()))
                .toList();
        return new Capped<>(
                Groupings.byPartition(shown).stream()
                        .map(rows -> new SponsorView.Partition(
                                rows.get(0).cluster(),
                                rows.get(0).partition(),
                                rows.stream().map(RowView::of).toList()))
                        .toList(),
                largest.size() - shown.size());
    }

    /** Sorts rows by the larger of their CPU share and their GPU share, so that large rows of both kinds come first. */
    private static List<UsageRow> largestFirst(List<UsageRow> rows) {
        Amounts all = rows.stream().map(row -> row.totals().amounts()).reduce(Amounts.ZERO, Amounts::plus);
        ToDoubleFunction<UsageRow> share = row -> Math.max(
                (double) row.totals().amounts().cpu() / (double) Math.max(1, all.cpu()),
                (double) row.totals().amounts().gpu() / (double) Math.max(1, all.gpu()));
        return rows.stream()
                .sorted(Comparator.comparingDouble(share).reversed())
                .toList();
    }

    @Override
    public Optional<Letter.Attachment> attachment(ReportData data, Recipient recipient) {
        return Optional.of(new Letter.Attachment(
                "usage_" + data.period().inFileNames() + ".csv",
                UsageCsv.of(recipient.figures().rows())));
    }
}
