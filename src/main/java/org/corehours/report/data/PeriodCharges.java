package org.corehours.report.data;

import org.corehours.archive.Archive;
import java.util.ArrayList;
import org.corehours.billing.Charge;
import org.corehours.people.Directory;
import org.corehours.billing.EarlierCharges;
import org.corehours.ingest.ExportTotals;
import java.util.HashSet;
import org.corehours.billing.KnownNames;
import org.corehours.ledger.Ledger;
import java.util.List;
import java.util.Map;
import org.corehours.usage.MonthUsage;
import java.util.Optional;
import org.corehours.usage.Period;
import org.corehours.billing.PricedUsage;
import org.corehours.billing.RateReview;
import java.util.Set;
import org.corehours.settings.Settings;
import org.corehours.usage.SharedGpuHours;
import java.util.SortedSet;
import org.corehours.billing.Tariff;
import java.util.TreeMap;
import java.util.TreeSet;
import org.corehours.billing.UnpricedGpuShares;
import org.corehours.usage.UsageByKind;
import org.corehours.host.Warnings;
import java.time.YearMonth;
/** Works out the charge lines of a period, and warns of what makes them incomplete. */
public record PeriodCharges(Archive archive, Settings settings, Directory directory, Warnings warnings) {
    /** The lines that the reports show. A month whose bill is closed has the lines of that bill. */
    List<Charge> toShow(Tariff tariff, Ledger ledger, ExportTotals totals) {
        Period period = ledger.period();
        if (period.first().getDayOfMonth() != 1 || period.dayAfter().getDayOfMonth() != 1) {
            warnings.add("charges: the period holds only part of a month, so that month's lines are not its whole bill");
        }
        return atTodaysRates(tariff, ledger.months(), ledger, totals);
    }

    /** Prices some of the ledger's months. Where Slurm has purged the jobs, the lines on record serve instead. */
    public List<Charge> atTodaysRates(Tariff tariff, List<MonthUsage> months, Ledger ledger, ExportTotals totals) {
        Map<YearMonth, Set<String>> purged = new TreeMap<>();
        ledger.clusters().forEach(cluster -> ledger.fromHistory(List.of(cluster))
                .forEach(half -> purged.computeIfAbsent(YearMonth.from(half.first()), absent -> new HashSet<>()).add(cluster)));
        EarlierCharges earlier = new EarlierCharges(
                purged.keySet().stream().flatMap(month -> archive.charges().of(month, warnings).stream()).toList(),
                settings.clusters());
        PricedUsage priced = new PricedUsage(tariff, ledger, totals.get(UsageByKind.class));
        SortedSet<String> lackingFacts = new TreeSet<>();
        List<Charge> lines = new ArrayList<>();
        for (MonthUsage use : months) {
            Optional<List<Charge>> recorded = earlier.of(use, tariff.currency())
                    .filter(any -> purged.getOrDefault(use.month(), Set.of()).contains(use.key().cluster()));
            if (recorded.isEmpty()) {
                priced.lackingFactsOf(use).forEach(lackingFacts::add);
            }
            lines.addAll(recorded.orElseGet(() -> priced.linesOf(use)));
        }
        lackingFacts.forEach(warnings::add);
        Tariff.unpriced(lines).forEach(warnings::add);
        review(tariff, ledger).all().forEach(warnings::add);
        if (tariff.pricesGpus() && !ledger.table().hasGpus()) {
            warnings.add("charges: no job has a GPU on record, so no gpu-hour price applies; Slurm records GPUs only if AccountingStorageTRES lists gres/gpu");
        }
        if (tariff.pricesGpus()) {
            UnpricedGpuShares.warning(totals.get(SharedGpuHours.class), lines).ifPresent(warnings::add);
        }
        return lines;
    }

    public RateReview review(Tariff tariff, Ledger ledger) {
        return new RateReview(tariff, new KnownNames(ledger.record(), directory.accountsInSlurm()));
    }
}
