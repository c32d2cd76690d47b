package org.corehours.reports.monthly;

import static org.corehours.platform.Language.NUMBERS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationView;
import org.corehours.energy.EnergyView;
import org.corehours.findings.FindingView;
import org.corehours.findings.FindingsView;
import org.corehours.findings.NodesView;
import org.corehours.mail.Capped;
import org.corehours.mail.Flags;
import org.corehours.platform.Phrases;
import org.corehours.records.ReadStatistics;
import org.corehours.records.RecordOutcome;
import org.corehours.reports.Groupings;
import org.corehours.usage.Hours;
import org.corehours.usage.NetId;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageRow;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the administrators' digest. In a template, {@code delivery} marks the place for the outcome, which is
 * known only after the reports have been sent.
 */
record DigestView(
        String type,
        String cpuHours,
        String gpuHours,
        String jobs,
        String people,
        String groups,
        int cpuMeasured,
        int gpuMeasured,
        boolean usedGpus,
        Capped<Partition> partitions,
        List<Check> checks,
        @Nullable NodesView nodes,
        @Nullable EnergyView energy,
        String recordsRead,
        List<Count> records,
        FindingsView findings,
        Capped<AllocationView> allocations,
        @Nullable ChargesView charges) {

    private static final int MOST_FINDINGS = 10;

    record Partition(
            String cluster,
            String partition,
            boolean gpuPartition,
            String cpuHours,
            String gpuHours,
            String jobs,
            String people) {}

    record Count(String fate, String count) {}

    /** The kinds of problem that the administrator should check. */
    enum About {
        WARNING,
        LOST_CLUSTERS,
        CHANGED_SPONSORS,
        RUNAWAYS,
        REJECTED,
        ADDRESSLESS,
        UNSPONSORED,
        ACCOUNT_GROUPS,
        NAMELESS
    }

    record Check(Map<String, Boolean> about, Capped<String> items) {}

    /** Bad nodes and urgent allocations have sections of their own, and need checking too. */
    boolean anyToCheck() {
        return !checks.isEmpty() || nodes != null || allocations.any();
    }

    /** Returns the view for each limit on the rows of its tables. The charges have no rows, so they are added up once. */
    static IntFunction<Object> of(ReportData data, List<String> warnings, Phrases phrases) {
        ChargesView charges = ChargesView.ofEveryone(data);
        return mostRows -> of(data, warnings, charges, mostRows, phrases);
    }

    private static DigestView of(
            ReportData data, List<String> warnings, @Nullable ChargesView charges, int mostRows, Phrases phrases) {
        List<UsageRow> rows = data.table().rows();
        Totals totals = Totals.of(rows);
        Hours hours = Hours.of(rows);

        ReadStatistics statistics = data.adminFacts().statistics();
        return new DigestView(
                data.type().toString(),
                NUMBERS.grouped(hours.cpu()),
                NUMBERS.grouped(hours.gpu()),
                NUMBERS.grouped(totals.jobs()),
                NUMBERS.grouped(data.table().netids().size()),
                NUMBERS.grouped(data.table().sponsorCount()),
                totals.cpuMeasured(),
                totals.gpuMeasured(),
                hours.gpu() > 0,
                Capped.of(Groupings.byPartition(rows), mostRows, DigestView::partition),
                checks(data, warnings, mostRows, phrases),
                NodesView.of(data.figures().nodes()),
                EnergyView.ofAll(data.figures().energy()),
                NUMBERS.grouped(statistics.read()),
                Stream.of(RecordOutcome.values())
                        .map(outcome -> new Count(
                                outcome.toString().replace('-', ' '), NUMBERS.grouped(statistics.count(outcome))))
                        .toList(),
                FindingsView.of(
                        data.adminFacts().findings(),
                        MOST_FINDINGS,
                        finding -> FindingView.naming(finding, data.names())),
                AllocationView.of(
                        data.figures().allocations().orElse(List.of()).stream()
                                .filter(use -> use.isUrgentOn(data.dates().latest()))
                                .toList(),
                        data.dates().latest(),
                        mostRows,
                        phrases),
                charges);
    }

    private static List<Check> checks(ReportData data, List<String> warnings, int mostRows, Phrases phrases) {
        List<Check> checks = new ArrayList<>();
        AdminFacts adminFacts = data.adminFacts();
        BiConsumer<About, Stream<?>> add = (about, items) ->
                checks.add(new Check(Flags.of(about), Capped.of(items.toList(), mostRows, Object::toString)));
        List<Recipient> recipients = data.recipients();
        Supplier<Stream<Recipient>> people = () -> recipients.stream().filter(Recipient::getsMail);
        warnings.stream().limit(mostRows).forEach(warning -> add.accept(About.WARNING, Stream.of(warning)));
        add.accept(About.LOST_CLUSTERS, adminFacts.lostClusters().stream());
        add.accept(About.CHANGED_SPONSORS, adminFacts.changedSponsors().stream());
        add.accept(
                About.RUNAWAYS,
                adminFacts.runaways().stream()
                        .map(job -> phrases.get("digest.job", Map.of("id", job.id(), "cluster", job.cluster()))));
        adminFacts
                .statistics()
                .firstRejections()
                .forEach(rejection -> add.accept(About.REJECTED, Stream.of(rejection)));
        add.accept(
                About.ADDRESSLESS,
                people.get().filter(person -> person.address().isEmpty()).map(Recipient::netid));
        add.accept(About.UNSPONSORED, adminFacts.unsponsored().stream());
        add.accept(
                About.ACCOUNT_GROUPS,
                recipients.stream().filter(Recipient::isAccount).map(Recipient::netid));
        add.accept(
                About.NAMELESS,
                Stream.concat(data.table().netids().stream(), people.get().map(Recipient::netid))
                        .filter(netid -> !data.names().containsKey(netid))
                        .distinct()
                        .sorted(NetId.ORDER));
        return checks.stream().filter(check -> check.items().any()).toList();
    }

    private static Partition partition(List<UsageRow> rows) {
        Hours hours = Hours.of(rows);
        UsageRow any = rows.get(0);
        return new Partition(
                any.cluster(),
                any.partition(),
                any.onGpuPartition(),
                NUMBERS.grouped(hours.cpu()),
                NUMBERS.grouped(hours.gpu()),
                NUMBERS.grouped(Totals.of(rows).jobs()),
                NUMBERS.grouped(any.cpuRank().of()));
    }
}
