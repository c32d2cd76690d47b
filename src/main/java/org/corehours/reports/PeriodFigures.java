package org.corehours.reports;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.AllocationsCsv;
import org.corehours.billing.BillLine;
import org.corehours.billing.Charge;
import org.corehours.billing.ChargesCsv;
import org.corehours.energy.EnergyCsv;
import org.corehours.energy.EnergyFigures;
import org.corehours.findings.NodeFigures;
import org.corehours.findings.NodesCsv;
import org.corehours.launch.AsOf;
import org.corehours.ledger.SideTable;
import org.corehours.usage.CountingRules;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.UsageTable;
import org.corehours.usage.Wait;

/**
 * The tables of a period, from which both the mailed reports and the centre's page are made.
 *
 * @param charges is empty if the site, or this type of report, has no charges
 * @param byFund each sponsor's charges as the funds share them, with the credits and corrections of the closed bills
 * @param notBilled the months that are on no bill, at a site that closes bills
 * @param allocations is empty if the site has no allocations
 * @param nodes is empty if the export does not say where jobs ran and how they ended
 * @param energy is empty if the site does not estimate energy
 * @param namesakes the people who have the name of an account without a sponsor
 */
public record PeriodFigures(
        CountingRules rules,
        UsageTable table,
        List<ModelRow> models,
        List<Wait> waits,
        Optional<List<Charge>> charges,
        Map<NetId, List<BillLine>> byFund,
        Set<YearMonth> notBilled,
        Optional<List<AllocationUse>> allocations,
        Optional<NodeFigures> nodes,
        Optional<EnergyFigures> energy,
        Set<NetId> namesakes,
        AsOf dates) {

    public Period period() {
        return rules.period();
    }

    /** The charges of each calendar month that lies wholly in the period. */
    public Map<YearMonth, SideTable> chargesByMonth() {
        Map<YearMonth, SideTable> months = new TreeMap<>();
        charges.orElse(List.of()).stream()
                .filter(line -> period().contains(Period.monthFrom(line.month().atDay(1))))
                .collect(Collectors.groupingBy(Charge::month))
                .forEach((month, lines) -> months.put(month, ChargesCsv.table(lines, namesakes)));
        return months;
    }

    /** The CSV files that go beside the usage table. */
    public List<SideTable> sideTables() {
        List<SideTable> tables = new ArrayList<>(List.of(modelsTable(), waitsTable(), gpuWaitsTable()));
        charges.map(lines -> ChargesCsv.table(lines, namesakes)).ifPresent(tables::add);
        allocations.map(AllocationsCsv::table).ifPresent(tables::add);
        nodes.map(NodesCsv::table).ifPresent(tables::add);
        energy.map(EnergyCsv::table).ifPresent(tables::add);
        return tables;
    }

    private SideTable modelsTable() {
        return SideTable.of(
                        "gpu-models",
                        "cluster, partition, sponsor, netid, model, gpu-seconds",
                        models,
                        row -> List.of(
                                row.cluster(),
                                row.partition(),
                                SideTable.id(row.sponsor()),
                                row.netid(),
                                row.model(),
                                row.gpuSeconds()))
                .madeFromRuns();
    }

    private SideTable gpuWaitsTable() {
        return SideTable.of(
                        "gpu-waits",
                        "cluster, partition, model, jobs, median-seconds, p90-seconds",
                        waits.stream().filter(wait -> !wait.model().isEmpty()).toList(),
                        wait -> List.of(
                                wait.cluster(),
                                wait.partition(),
                                wait.model(),
                                wait.jobs(),
                                wait.medianSeconds(),
                                wait.p90Seconds()))
                .madeFromRuns();
    }

    private SideTable waitsTable() {
        return SideTable.of(
                        "waits",
                        "cluster, partition, jobs, median-seconds, p90-seconds",
                        waits.stream().filter(wait -> wait.model().isEmpty()).toList(),
                        wait -> List.of(
                                wait.cluster(), wait.partition(), wait.jobs(), wait.medianSeconds(), wait.p90Seconds()))
                .madeFromRuns();
    }

    /** What a fingerprint holds of the energy. It is nothing at a site without energy, whose fingerprints stay valid. */
    public Stream<String> energyForFingerprint() {
        return energy.stream().map(figures -> EnergyCsv.table(figures).text());
    }

    /** The credits and corrections on the period's closed bills. */
    public List<BillLine> adjustments() {
        return byFund.values().stream()
                .flatMap(List::stream)
                .filter(line -> line.kind() != BillLine.Kind.USAGE)
                .toList();
    }
}
