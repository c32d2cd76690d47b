package org.corehours.reports;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.corehours.allocations.AllocationShares;
import org.corehours.allocations.AllocationSources;
import org.corehours.allocations.AllocationUse;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.PeriodCharges;
import org.corehours.billing.Tariff;
import org.corehours.energy.EarlierEnergy;
import org.corehours.energy.EnergyCollector;
import org.corehours.energy.EnergyFigures;
import org.corehours.energy.EnergyRules;
import org.corehours.energy.EnergySettings;
import org.corehours.findings.NodeCollector;
import org.corehours.findings.WasteAccumulator;
import org.corehours.launch.AsOf;
import org.corehours.ledger.Gap;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Namesakes;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.people.Directory;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.ModelRow;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/** Works out a period's tables from the ledger, and warns of what makes them incomplete. */
public record PeriodFiguresBuilder(
        Settings settings,
        AllocationSources allocations,
        PeriodCharges prices,
        EarlierEnergy earlierEnergy,
        Directory directory,
        AsOf dates,
        Warnings warnings) {
    public PeriodFigures build(Ledger ledger, RunTotals totals, boolean withCharges) {
        ledger.possibleAbsences().forEach(gap -> warnings.add(describe(gap, ledger.period())));
        Optional<List<AllocationUse>> uses = allocations.useIn(ledger);
        uses.ifPresent(all -> new AllocationShares(all, ledger, directory)
                .warnings(dates.byClock())
                .forEach(warnings::add));
        totals.get(WasteAccumulator.class).warnings().forEach(warnings::add);
        totals.get(NodeCollector.class).warning().ifPresent(warnings::add);
        List<MonthUsage> months = ledger.months();
        Set<NetId> namesakes = Namesakes.in(ledger.table(), directory);
        Optional<Tariff> tariff =
                withCharges ? settings.get(BillingSettings.class).tariff() : Optional.empty();
        Optional<PeriodCharges.Shown> charges = tariff.map(rates -> prices.toShow(rates, ledger, totals, namesakes));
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
                settings.get(EnergySettings.class)
                        .rules()
                        .map(rules -> energy(rules, ledger, totals.get(EnergyCollector.class))),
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
        EnergyFigures energy = new EnergyFigures(rules, ledger, read, earlierEnergy);
        read.warnings().forEach(warnings::add);
        energy.warning().ifPresent(warnings::add);
        return energy;
    }
}
