package org.corehours.batch.bill;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.batch.ingest.RunImport;
import org.corehours.billing.Charge;
import org.corehours.billing.KnownNames;
import org.corehours.billing.RateReview;
import org.corehours.bills.Adjustment;
import org.corehours.bills.Adjustments;
import org.corehours.bills.Bill;
import org.corehours.bills.BillLine;
import org.corehours.bills.Billed;
import org.corehours.bills.Funds;
import org.corehours.bills.JobCredits;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.report.data.PeriodCharges;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.request.BillRequest;
import org.corehours.safeguard.BillObjections;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageByKind;

/** Works out the bill: the month's usage, then the corrections, then the credits. It applies the safeguards to the result. */
record DraftTasklet(
        BillRequest request,
        Settings settings,
        BillSources sources,
        RunImport imported,
        EarlierJobs earlierJobs,
        PeriodCharges prices,
        LedgerChecks checks,
        Directory directory,
        Supplier<Ledger> ledger,
        Supplier<ExportTotals> totals,
        JobValue<Bill> draft,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {

    @Override
    public Counts run() {
        List<Objection> objections = new ArrayList<>(checks.apply(ledger.get(), totals.get()));
        objections.addAll(Objection.toFalls(imported.runs().falls()));
        RateReview review = prices.review(sources.tariff, ledger.get());
        review.doubts().forEach(warnings::add);
        review.faults().forEach(fault -> objections.add(new Objection(Safeguard.RATES, fault)));
        List<BillLine> lines = new ArrayList<>(usage(request.month(), ledger.get(), totals.get(), objections));
        List<BillLine> billed = sources.comparable().stream()
                .flatMap(bill -> bill.lines().stream())
                .toList();
        Map<String, RunKind> unfinished =
                new HashMap<>(totals.get().get(UsageByKind.class).unfinished());
        for (YearMonth month : request.corrected()) {
            Billed before = new Billed(month, billed);
            EarlierJobs.Month again = earlierJobs.read(month, before);
            objections.addAll(again.objections());
            unfinished.putAll(again.totals().get(UsageByKind.class).unfinished());
            lines.addAll(before.correctionsTo(usage(month, again.ledger(), again.totals(), objections)));
        }
        guard.enforce(objections);
        Bill charged = new Bill(request.month(), sources.tariff, unfinished, List.copyOf(lines));
        lines.addAll(jobCredits(charged));
        lines.addAll(
                amounts(Stream.concat(billed.stream(), charged.lines().stream()).toList()));
        draft.set(new Bill(request.month(), sources.tariff, unfinished, List.copyOf(lines)));
        return new Counts(ledger.get().table().rows().size(), lines.size());
    }

    private List<BillLine> usage(YearMonth month, Ledger record, ExportTotals read, List<Objection> objections) {
        List<Charge> charges = prices.toBill(sources.tariff, record, read);
        BillObjections own =
                new BillObjections(record, read.usage().keysWithRunaways(), charges, settings.safeguards());
        List<Objection> toDays = Objection.toDays(record.days(), checks.idleClusters(record), settings.safeguards());
        objections.addAll(toDays);
        // An objection to a gap has named the absent cluster already, and --force gap would accept both.
        if (toDays.isEmpty()) {
            objections.addAll(own.toAbsences());
        }
        objections.addAll(own.toFigures());
        Funds funds = sources.funds.in(month);
        funds.warningOn(charges).ifPresent(warnings::add);
        if (sources.tariff.knowsTree()) {
            funds.unknownAccounts(new KnownNames(record.record(), directory.accountsInSlurm()))
                    .forEach(warnings::add);
        }
        return funds.bill(charges, PeriodFiguresBuilder.namesakes(record.table(), directory));
    }

    private List<BillLine> jobCredits(Bill charged) {
        List<Bill> closed = sources.comparable();
        JobCredits credits = new JobCredits(charged, closed);
        List<Adjustment.Job> rows = sources.adjustments.in(request.month(), Adjustment.Job.class);
        YearMonth since = closed.stream()
                .map(Bill::month)
                .filter(request.month()::isAfter)
                .findFirst()
                .orElse(request.month());
        return credits.lines(
                sources.adjustments, earlierJobs.partsOf(credits.idsNeededFor(rows), since, ledger.get()), warnings);
    }

    /** {@code billed} has the lines of all bills so far, oldest first. */
    private List<BillLine> amounts(List<BillLine> billed) {
        KnownNames known = new KnownNames(ledger.get().record(), directory.accountsInSlurm());
        Funds funds = sources.funds.in(request.month());
        List<BillLine> lines = new ArrayList<>();
        for (Adjustment.Amount row : sources.adjustments.in(request.month(), Adjustment.Amount.class)) {
            List<BillLine> own = billed.stream()
                    .filter(line -> line.key().account().equalsIgnoreCase(row.account()))
                    .toList();
            known.unknownAccount(row.account())
                    .filter(any -> own.isEmpty() && !sources.funds.names(row.account()))
                    .ifPresent(unknown -> {
                        throw row.row().error("the row names " + unknown);
                    });
            lines.addAll(Adjustments.lines(
                    row, sponsorOf(row.account(), own), ancestorsOf(row.account()), funds, sources.tariff.currency()));
        }
        return lines;
    }

    /** The sponsor of the account's latest hours, if they had only one, and otherwise the account's owner. */
    private String sponsorOf(String account, List<BillLine> own) {
        Optional<YearMonth> latest = own.stream().map(BillLine::forMonth).max(Comparator.naturalOrder());
        List<String> sponsors = own.stream()
                .filter(line -> latest.equals(Optional.of(line.forMonth())))
                .map(BillLine::sponsor)
                .distinct()
                .toList();
        return sponsors.size() == 1
                ? sponsors.get(0)
                : directory
                        .ownerOf("", account)
                        .flatMap(Party::asPerson)
                        .map(NetId::toString)
                        .orElse("");
    }

    /** An account that has left Slurm's tree keeps the place that it last had. */
    private List<String> ancestorsOf(String account) {
        return ledger.get().record().stream()
                .flatMap(HalfMonth::unsortedRows)
                .filter(row -> row.key().account().equalsIgnoreCase(account))
                .map(row -> row.affiliation().ancestors())
                .filter(above -> !above.isEmpty())
                .reduce((older, newer) -> newer)
                .orElseGet(() -> directory.ancestorsOf("", account));
    }
}
