package org.corehours.report.data;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.archive.SideTable;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.bills.BillLine;
import org.corehours.energy.EnergyFigures;
import org.corehours.nodes.NodeFigures;
import org.corehours.usage.Counting;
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
        Dates dates) {
    /**
     * When the report is made.
     *
     * @param today the day by the clock, or {@code --as-of}
     * @param byClock the day by the clock, on which quotas and Slurm's counters are read
     */
    public record Dates(LocalDate today, LocalDate byClock) {

        /** A day before this one has passed for the reader, also if {@code --as-of} names an earlier day. */
        public LocalDate latest() {
            return today.isAfter(byClock) ? today : byClock;
        }
    }

    public Period period() {
        return rules.period();
    }

    /** The charges of each calendar month that lies wholly in the period. */
    public Map<YearMonth, SideTable> chargesByMonth() {
        Map<YearMonth, SideTable> months = new TreeMap<>();
        charges.filter(any -> rules.counting() == Counting.PERIOD).orElse(List.of()).stream()
                .filter(line -> period().contains(Period.monthFrom(line.month().atDay(1))))
                .collect(Collectors.groupingBy(Charge::month))
                .forEach((month, lines) -> months.put(month, SideTable.charges(lines, namesakes)));
        return months;
    }

    /** The CSV files that go beside the usage table. */
    public List<SideTable> sideTables() {
        List<SideTable> tables = new ArrayList<>(List.of(SideTable.models(models), SideTable.waits(waits)));
        charges.map(lines -> SideTable.charges(lines, namesakes)).ifPresent(tables::add);
        allocations.map(SideTable::allocations).ifPresent(tables::add);
        nodes.map(SideTable::nodes).ifPresent(tables::add);
        energy.map(SideTable::energy).ifPresent(tables::add);
        return tables;
    }

    /** What a fingerprint holds of the energy. It is nothing at a site without energy, whose fingerprints stay valid. */
    public Stream<String> energyForFingerprint() {
        return energy.stream().map(figures -> SideTable.energy(figures).text());
    }
}
