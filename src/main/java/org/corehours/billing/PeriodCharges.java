package org.corehours.billing;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Affiliation;
import org.corehours.usage.MonthKey;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageByKind;

/** Works out the charge lines of a period, and warns of what makes them incomplete. */
public record PeriodCharges(
        Archive archive, EarlierCharges earlier, Settings settings, Directory directory, Warnings warnings) {
    /**
     * The charges that reports show, and the same charges as the funds share them.
     *
     * @param notBilled the months that are on no bill, at a site that closes bills. Their charges have no funds yet.
     */
    public record Shown(List<Charge> charges, List<BillLine> byFund, SortedSet<YearMonth> notBilled) {
        public Map<NetId, List<BillLine>> bySponsor() {
            return byFund.stream()
                    .collect(
                            Collectors.groupingBy(line -> NetId.of(line.charge().sponsorCell(Set.of()))));
        }
    }

    /** A closed month has the lines of its bill. If the period holds only a part of it, that part has the bill's rates. */
    public Shown toShow(Tariff tariff, Ledger ledger, RunTotals totals, Set<NetId> namesakes) {
        boolean closesBills = !ClosedBills.in(archive).isEmpty();
        List<MonthUsage> all = ledger.months();
        Map<MonthKey, List<MonthUsage>> byMonthAndKey =
                all.stream().collect(Collectors.groupingBy(use -> new MonthKey(use.month(), use.key())));
        Shown shown = new Shown(new ArrayList<>(), new ArrayList<>(), new TreeSet<>());
        for (Period days : ledger.period().calendarMonths()) {
            YearMonth month = YearMonth.from(days.first());
            List<MonthUsage> used =
                    all.stream().filter(use -> use.month().equals(month)).toList();
            Optional<Bill> closed = ClosedBills.in(archive).withPseudonyms(month);
            boolean isWhole = days.equals(Period.monthFrom(month.atDay(1)));
            if (!isWhole) {
                warnings.add(
                        "charges: the period holds only part of a month, so that month's lines are not its whole bill");
            }
            if (closed.filter(bill -> !bill.currency().equals(tariff.currency()))
                    .isPresent()) {
                warnings.add("charges: " + month + " was billed in "
                        + closed.orElseThrow().currency() + ", so its lines have no amount in " + tariff.currency());
                shown.charges.addAll(
                        priceForReports(new Tariff(tariff.currency(), List.of(), false), used, ledger, totals));
            } else if (closed.isPresent() && isWhole) {
                List<BillLine> lines = withSponsors(closed.get().lines(), all, byMonthAndKey);
                shown.charges.addAll(Bill.charges(lines));
                shown.byFund.addAll(lines);
            } else {
                List<Charge> charges = priceForReports(
                        closed.map(bill -> bill.tariff().in(settings.clusters()))
                                .orElse(tariff),
                        used,
                        ledger,
                        totals);
                shown.charges.addAll(charges);
                if (!closesBills) {
                    shown.byFund.addAll(shareOut(charges, month, namesakes));
                } else if (closed.isEmpty()) {
                    shown.notBilled.add(month);
                }
            }
        }
        review(tariff, ledger).all().forEach(warnings::add);
        return shown;
    }

    /** An error in the funds file stops only the bill. */
    private List<BillLine> shareOut(List<Charge> charges, YearMonth month, Set<NetId> namesakes) {
        try {
            return FundsFile.read(settings.get(BillingSettings.class).funds(), warnings)
                    .in(month)
                    .bill(charges, namesakes);
        } catch (Failure e) {
            warnings.add(
                    e.getMessage() + ". So the reports name no funds for " + month + ", and its bill cannot be made");
            return List.of();
        }
    }

    /**
     * A closed line is shown to the sponsor who is shown its hours. A line whose hours are not in the period stays with its sponsor,
     * and takes the department of that sponsor's other hours on the account.
     */
    private List<BillLine> withSponsors(
            List<BillLine> closed, List<MonthUsage> all, Map<MonthKey, List<MonthUsage>> used) {
        record Group(String account, String sponsor) {}
        Function<MonthUsage, String> sponsorOf =
                use -> use.sponsor().map(Party::id).orElse("");
        Map<Group, Affiliation> groups = new HashMap<>();
        all.forEach(use -> groups.put(new Group(use.key().account(), sponsorOf.apply(use)), use.affiliation()));
        return closed.stream()
                .map(line -> line.in(settings.clusters()))
                .map(line -> line.about(used.getOrDefault(new MonthKey(line.forMonth(), line.key()), List.of()).stream()
                        .max(Comparator.comparing(use -> sponsorOf.apply(use).equals(line.sponsor())))
                        .map(line.charge()::of)
                        .orElseGet(() -> line.charge()
                                .of(
                                        line.key(),
                                        groups.getOrDefault(
                                                new Group(line.key().account(), line.sponsor()),
                                                line.charge().affiliation())))))
                .toList();
    }

    /** A bill records its rates, so they apply to all its hours. The lines on record serve only where they give no price. */
    List<Charge> toBill(Tariff tariff, Ledger ledger, RunTotals totals) {
        return price(tariff, ledger.months(), ledger, totals, true);
    }

    /** Prices some of the ledger's months. Hours from the history of an earlier release keep the lines that it recorded. */
    private List<Charge> priceForReports(Tariff tariff, List<MonthUsage> months, Ledger ledger, RunTotals totals) {
        return price(tariff, months, ledger, totals, false);
    }

    private List<Charge> price(
            Tariff tariff, List<MonthUsage> months, Ledger ledger, RunTotals totals, boolean prefersTariff) {
        Set<YearMonth> wanted = months.stream().map(MonthUsage::month).collect(Collectors.toSet());
        Map<YearMonth, Set<String>> purged = new TreeMap<>();
        ledger.clusters()
                .forEach(cluster -> ledger.fromHistory(List.of(cluster))
                        .forEach(half -> purged.computeIfAbsent(YearMonth.from(half.first()), absent -> new HashSet<>())
                                .add(cluster)));

        PricedUsage priced = new PricedUsage(tariff, wanted, ledger, totals.get(UsageByKind.class));
        Set<String> lackingFacts = new TreeSet<>();
        List<Charge> lines = new ArrayList<>();
        for (MonthUsage use : months) {
            List<Charge> byTariff = priced.linesOf(use);
            boolean isPurged = purged.getOrDefault(use.month(), Set.of())
                    .contains(use.key().cluster());
            boolean tariffSuffices = prefersTariff
                    && byTariff.stream().allMatch(line -> line.amount().isPresent());
            Optional<List<Charge>> recorded = isPurged && !tariffSuffices
                    ? earlier.of(
                            use,
                            tariff.currency(),
                            ledger.period()
                                    .contains(Period.monthFrom(use.month().atDay(1))))
                    : Optional.empty();
            if (recorded.isEmpty()) {
                priced.lackingFactsOf(use).forEach(lackingFacts::add);
            }
            lines.addAll(recorded.orElse(byTariff));
        }
        lackingFacts.forEach(warnings::add);
        Tariff.unpriced(lines).forEach(warnings::add);
        if (tariff.pricesGpus() && !ledger.table().hasGpus()) {
            warnings.add(
                    "charges: no job has a GPU on record, so no gpu-hour price applies; Slurm records GPUs only if AccountingStorageTRES lists gres/gpu");
        }
        if (tariff.pricesGpus()) {
            UnpricedGpuShares.warning(totals.get(SharedGpuHours.class), lines).ifPresent(warnings::add);
        }
        return lines;
    }

    RateReview review(Tariff tariff, Ledger ledger) {
        return new RateReview(tariff, new KnownNames(ledger.record(), directory.accountsInSlurm()));
    }
}
