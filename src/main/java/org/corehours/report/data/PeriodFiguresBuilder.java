package org.corehours.report.data;

import java.time.YearMonth;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.archive.Archive;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.billing.EarlierCharges;
import org.corehours.billing.Tariff;
import org.corehours.billing.UnpricedGpuShares;
import org.corehours.energy.EnergyCollector;
import org.corehours.energy.EnergyFigures;
import org.corehours.energy.EnergyRules;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Gap;
import org.corehours.ledger.Ledger;
import org.corehours.nodes.NodeCollector;
import org.corehours.people.Directory;
import org.corehours.settings.Settings;
import org.corehours.usage.ModelRow;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageTable;

/** Works out a period's tables from the ledger, and warns of what makes them incomplete. */
public record PeriodFiguresBuilder(
        Archive archive,
        Settings settings,
        AllocationSources allocations,
        Directory directory,
        PeriodFigures.Dates dates,
        Warnings warnings) {
    public PeriodFigures build(Ledger ledger, ExportTotals totals, boolean withCharges) {
        ledger.possibleAbsences().forEach(gap -> warnings.add(describe(gap, ledger.period())));
        Optional<List<AllocationUse>> uses = allocations.useIn(ledger, dates.byClock());
        uses.ifPresent(all -> new AllocationShares(all, ledger, directory)
                .warnings(dates.byClock())
                .forEach(warnings::add));
        totals.waste().warnings().forEach(warnings::add);
        totals.get(NodeCollector.class).warning().ifPresent(warnings::add);
        List<MonthUsage> months = ledger.months();
        return new PeriodFigures(
                ledger.rules(),
                ledger.table(),
                ModelRow.of(months),
                totals.usage().waits(),
                settings.billing()
                        .tariff()
                        .filter(any -> withCharges)
                        .map(tariff -> charges(tariff, months, ledger, totals)),
                uses,
                totals.get(NodeCollector.class).figures(),
                settings.energy().map(rules -> energy(rules, ledger, totals.get(EnergyCollector.class))),
                namesakes(ledger.table()),
                dates);
    }

    /** The command must read a day on which the cluster is missing, and a day on which it ran or had run. */
    private static String describe(Gap absence, Period period) {
        String cluster = absence.cluster().orElseThrow();
        Period again = new Period(Period.halfMonthOf(absence.days().last()).first(), period.last());
        return cluster + " has no record from " + absence.days().inDigits()
                + ", although other clusters have, so figures with those days are lower bounds. If " + cluster
                + " was left out of the export, archive those days again. If it was not in service, say so once: corehours report sponsors --archive "
                + again.asOptions() + " --force gap";
    }

    private EnergyFigures energy(EnergyRules rules, Ledger ledger, EnergyCollector read) {
        EnergyFigures energy =
                new EnergyFigures(rules, ledger, read, half -> archive.energy().read(half, warnings));
        read.warnings().forEach(warnings::add);
        energy.warning().ifPresent(warnings::add);
        return energy;
    }

    private Set<NetId> namesakes(UsageTable table) {
        Set<NetId> sponsors = new HashSet<>();
        Set<NetId> accounts = new HashSet<>();
        table.rows()
                .forEach(row -> row.sponsor()
                        .ifPresent(party -> (party.isAccount() ? accounts : sponsors).add(NetId.of(party.id()))));
        directory.lookUp(accounts);
        accounts.removeIf(name -> !sponsors.contains(name) && !directory.exists(name));
        return accounts;
    }

    private List<Charge> charges(Tariff tariff, List<MonthUsage> months, Ledger ledger, ExportTotals totals) {
        Map<YearMonth, Set<String>> purged = new TreeMap<>();
        ledger.clusters()
                .forEach(cluster -> ledger.fromHistory(List.of(cluster))
                        .forEach(half -> purged.computeIfAbsent(YearMonth.from(half.first()), absent -> new HashSet<>())
                                .add(cluster)));
        EarlierCharges earlier = new EarlierCharges(
                purged.keySet().stream()
                        .flatMap(month -> archive.charges().of(month, warnings).stream())
                        .toList(),
                settings.clusters());
        List<Charge> lines = months.stream()
                .flatMap(use -> earlier
                        .of(use, tariff.currency())
                        .filter(any -> purged.getOrDefault(use.month(), Set.of())
                                .contains(use.key().cluster()))
                        .orElseGet(() -> tariff.charge(List.of(use), settings.clusters()))
                        .stream())
                .toList();
        Tariff.unpriced(lines).forEach(warnings::add);
        if (tariff.pricesGpus() && !ledger.table().hasGpus()) {
            warnings.add(
                    "charges: no job has a GPU on record, so no gpu-hour price applies; Slurm records GPUs only if AccountingStorageTRES lists gres/gpu");
        }
        if (tariff.pricesGpus()) {
            UnpricedGpuShares.warning(totals.get(SharedGpuHours.class), lines).ifPresent(warnings::add);
        }
        Period period = ledger.period();
        if (period.first().getDayOfMonth() != 1 || period.dayAfter().getDayOfMonth() != 1) {
            warnings.add(
                    "charges: the period holds only part of a month, so that month's lines are not its whole bill");
        }
        return lines;
    }
}
