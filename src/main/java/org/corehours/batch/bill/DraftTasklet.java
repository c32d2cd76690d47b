package org.corehours.batch.bill;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.batch.ingest.RunImport;
import org.corehours.billing.Charge;
import org.corehours.billing.RateReview;
import org.corehours.billing.Tariff;
import org.corehours.bills.Bill;
import org.corehours.bills.BillLine;
import org.corehours.bills.Drafting;
import org.corehours.bills.Facts;
import org.corehours.bills.Funds;
import org.corehours.bills.Obstacle;
import org.corehours.bills.Terms;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.people.Directory;
import org.corehours.report.data.PeriodCharges;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.request.BillRequest;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.BillObjections;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;

/** Drafts the bill, and applies the safeguards to it. */
record DraftTasklet(
        BillRequest bill,
        ReportRequest request,
        Settings settings,
        Archive archive,
        BillSources sources,
        RunImport imported,
        PeriodCharges prices,
        LedgerChecks checks,
        LedgerRules judging,
        Directory directory,
        Supplier<Ledger> ledger,
        Supplier<ExportTotals> totals,
        JobValue<Bill> draft,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {
    private static final int MOST_REJECTIONS_COUNTED = 100_000;

    @Override
    public Counts run() {
        Set<Obstacle.Kind> forced = Stream.of(Obstacle.Kind.values())
                .filter(kind -> request.forced().contains(safeguardOf(kind)))
                .collect(Collectors.toSet());
        Facts facts = new StoredFacts(imported, ledger.get(), directory, recordedSponsors(), judging);
        Drafting.Draft made = Drafting.draft(
                new Drafting.Order(bill.month(), bill.corrected(), forced, reviewUsage(facts)),
                sources.closed,
                sources.today,
                facts);

        made.warnings().forEach(warnings::add);
        guard.enforce(Stream.concat(
                        objectionsToInput().stream(),
                        made.obstacles().stream()
                                .map(obstacle -> new Objection(safeguardOf(obstacle.kind()), obstacle.reason())))
                .toList());
        draft.set(made.bill());
        return new Counts(
                ledger.get().table().rows().size(), made.bill().lines().size());
    }

    private static Safeguard safeguardOf(Obstacle.Kind kind) {
        return Safeguard.valueOf(kind.name());
    }

    private RecordedSponsors recordedSponsors() {
        SortedSet<YearMonth> months = sources.closed.months();
        months.addAll(List.of(bill.month().minusMonths(Past.MONTHS_BEFORE), bill.month()));
        Period span = new Period(months.first().atDay(1), months.last().atEndOfMonth());
        return archive.past(span, settings.clusters(), imported.runs().clusters(), warnings)
                .sponsors();
    }

    /** Warns of doubtful prices and funds. Returns the month's usage if it comes from the sums of a release before 2.0.0. */
    private Optional<List<BillLine>> reviewUsage(Facts facts) {
        Ledger month = ledger.get();
        Tariff tariff = sources.today.tariff();
        List<Charge> charges = prices.toBill(tariff, month, totals.get());
        Funds funds = sources.today.funds().apply(bill.month());
        funds.warningOn(charges).ifPresent(warnings::add);
        if (tariff.knowsTree()) {
            funds.unknownAccounts(facts::unknownAccount).forEach(warnings::add);
        }
        if (month.fromHistory(month.clusters()).isEmpty()) {
            return Optional.empty();
        }
        warnings.add("the store lacks runs of " + bill.month()
                + ", so this bill takes its hours from the sums that an earlier release stored."
                + " Later bills will not settle this month");
        return Optional.of(funds.bill(charges, PeriodFiguresBuilder.namesakes(month.table(), directory)));
    }

    private List<Objection> objectionsToInput() {
        Ledger month = ledger.get();
        List<Objection> objections = new ArrayList<>(checks.apply(month, totals.get()));
        objections.addAll(Objection.toFalls(imported.runs().falls()));

        RateReview review = prices.review(sources.today.tariff(), month);
        review.doubts().forEach(warnings::add);
        review.faults().forEach(fault -> objections.add(new Objection(Safeguard.RATES, fault)));

        BillObjections own = new BillObjections(month, settings.safeguards());
        List<Objection> toDays = Objection.toDays(month.days(), checks.idleClusters(month), settings.safeguards());
        // An objection to a gap has named the absent cluster already, and --force gap would accept both.
        objections.addAll(toDays.isEmpty() ? own.toAbsences() : toDays);
        objections.addAll(own.toLostDays());
        Stream.concat(Stream.of(bill.month()), bill.corrected().stream()).forEach(each -> {
            Terms.Bounds bounds = Terms.Bounds.of(each, request.rules().zone());
            objections.addAll(BillObjections.toRejections(
                    each,
                    imported.runs()
                            .rejections(bounds.from(), bounds.until())
                            .limit(MOST_REJECTIONS_COUNTED)
                            .toList()));
        });
        return objections;
    }
}
