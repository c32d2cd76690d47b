package org.corehours.report.data;

import java.time.YearMonth;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.corehours.archive.Archive;
import org.corehours.billing.AllocationUse;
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
        Set<NetId> namesakes = namesakes(ledger.table(), directory);
        PeriodCharges prices = new PeriodCharges(archive, settings, directory, warnings);
        Optional<PeriodCharges.Shown> charges = settings.billing()
                .tariff()
                .filter(any -> withCharges)
                .map(tariff -> prices.toShow(tariff, ledger, totals, namesakes));
        return new PeriodFigures(
                ledger.rules(),
                ledger.table(),
                ModelRow.of(months),
                totals.usage().waits(),
                charges.map(PeriodCharges.Shown::charges),
                charges.map(PeriodCharges.Shown::bySponsor).orElse(Map.of()),
                charges.<Set<YearMonth>>map(PeriodCharges.Shown::notBilled).orElse(Set.of()),
                uses,
                totals.get(NodeCollector.class).figures(),
                settings.energy().map(rules -> energy(rules, ledger, totals.get(EnergyCollector.class))),
                namesakes,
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
        EnergyFigures energy = archive.earlier().energy().figuresOf(rules, ledger, read, warnings);
        read.warnings().forEach(warnings::add);
        energy.warning().ifPresent(warnings::add);
        return energy;
    }

    /** The people who have the name of an account without a sponsor. */
    public static Set<NetId> namesakes(UsageTable table, Directory directory) {
        Set<NetId> sponsors = new HashSet<>();
        Set<NetId> accounts = new HashSet<>();
        table.rows()
                .forEach(row -> row.sponsor()
                        .ifPresent(party -> (party.isAccount() ? accounts : sponsors).add(NetId.of(party.id()))));
        directory.lookUp(accounts);
        accounts.removeIf(name -> !sponsors.contains(name) && !directory.exists(name));
        return accounts;
    }
}
