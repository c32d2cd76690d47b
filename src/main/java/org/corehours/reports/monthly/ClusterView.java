package org.corehours.reports.monthly;

import static java.util.Objects.requireNonNull;
import static org.corehours.platform.Language.NUMBERS;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.mail.Capped;
import org.corehours.reports.Groupings;
import org.corehours.usage.ClusterRanking;
import org.corehours.usage.Hours;
import org.corehours.usage.Party;
import org.corehours.usage.Rank;
import org.corehours.usage.UsageRow;
import org.jspecify.annotations.Nullable;

/** A group's use of one cluster. */
record ClusterView(
        String cluster,
        boolean hasGpus,
        Capped<Member> members,
        Capped<RowView> breakdown,
        Standing cpu,
        @Nullable Standing gpu,
        List<Owned> owned) {

    record Member(
            String netid,
            String name,
            String cpuHours,
            String share,
            String gpuHours,
            String jobs,
            String accounts,
            String partitions) {}

    record Standing(String hours, String share, String total, int rank, int groups) {
        static Standing of(long hours, long total, Rank rank) {
            return new Standing(
                    NUMBERS.grouped(hours),
                    NUMBERS.share((double) hours, (double) total),
                    NUMBERS.grouped(total),
                    rank.position(),
                    rank.of());
        }
    }

    /** Compares the group's hours with the hours that its own hardware could deliver in the period. */
    record Owned(String label, String amount, String unit, String capacity, String share) {}

    static ClusterView of(ReportData data, Recipient recipient, List<UsageRow> rows, int mostRows) {
        String cluster = rows.get(0).cluster();
        ClusterRanking ranking = requireNonNull(data.rankings().get(cluster));
        Party sponsor = recipient.party();
        Hours hours = Hours.of(rows);

        return new ClusterView(
                cluster,
                rows.stream().anyMatch(UsageRow::onGpuPartition),
                Capped.of(Groupings.byPerson(rows), mostRows, own -> member(own, hours, data)),
                Capped.of(rows, mostRows, RowView::of),
                Standing.of(
                        hours.cpu(),
                        ranking.total().cpu(),
                        requireNonNull(ranking.cpuRanks().get(sponsor))),
                hours.gpu() == 0
                        ? null
                        : Standing.of(
                                hours.gpu(),
                                ranking.total().gpu(),
                                requireNonNull(ranking.gpuRanks().get(sponsor))),
                recipient.figures().owned().stream()
                        .filter(owned -> owned.cluster().equals(cluster))
                        .flatMap(owned -> {
                            Hours on = Hours.of(rows.stream()
                                    .filter(row -> owned.holds(row.partition()))
                                    .toList());
                            return Stream.concat(
                                    owned(data, owned.label(), owned.cpus(), "CPU", on.cpu()),
                                    owned(data, owned.label(), owned.gpus(), "GPU", on.gpu()));
                        })
                        .toList());
    }

    private static Member member(List<UsageRow> own, Hours group, ReportData data) {
        Hours hours = Hours.of(own);
        return new Member(
                own.get(0).netid().toString(),
                data.nameOf(own.get(0).netid()),
                NUMBERS.grouped(hours.cpu()),
                NUMBERS.share((double) hours.cpu(), (double) group.cpu()),
                NUMBERS.grouped(hours.gpu()),
                RowView.jobs(own),
                joined(own.stream().flatMap(row -> row.accounts().stream())),
                joined(own.stream().map(UsageRow::partition)));
    }

    private static Stream<Owned> owned(ReportData data, String label, double amount, String unit, long used) {
        ZoneId zone = data.figures().rules().zone();
        double capacity =
                amount * (double) (data.period().endSecond(zone) - data.period().startSecond(zone)) / 3600;
        return amount == 0
                ? Stream.empty()
                : Stream.of(new Owned(
                        label,
                        NUMBERS.plain(amount),
                        unit,
                        NUMBERS.grouped(capacity),
                        NUMBERS.share((double) used, capacity)));
    }

    private static String joined(Stream<String> names) {
        return names.distinct().sorted().collect(Collectors.joining(", "));
    }
}
